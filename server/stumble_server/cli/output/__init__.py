"""One module for each `--format` of `stumble check`.

Each has `write(reports, totals, everything)`, and prints a file's report before it reads the next.
"""

FORMATS = ("text", "json", "sarif", "github", "html")
