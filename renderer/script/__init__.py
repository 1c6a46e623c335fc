"""Scene scripts: a lexer, a parser, and commands that use only the public API. docs/scripts.md is the reference."""
