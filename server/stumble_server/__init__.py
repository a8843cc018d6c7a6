"""Documents in, findings out: the language server and the command line."""
