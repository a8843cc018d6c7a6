extends: occurrence
message: "This sentence has more than 30 words."
level: warning
scope: sentence
max: 30
token: \b\w+\b
