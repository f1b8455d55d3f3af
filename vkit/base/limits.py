"""Every limit on input, in one place. The manual's reference lists them."""

MB = 1024 * 1024

TEXT_FILE_BYTES = 64 * MB  # a record, a TOML file or a CSV file
RECORD_LINE_CHARS = 10_000
TOML_NESTING = 100
RULES_EXTENDS_DEPTH = 16
