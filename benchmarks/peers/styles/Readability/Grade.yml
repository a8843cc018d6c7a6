extends: readability
message: "The grade level is %s."
level: warning
grade: 8
metrics: [Automated Readability, Coleman-Liau, Flesch-Kincaid, Gunning Fog, SMOG]
