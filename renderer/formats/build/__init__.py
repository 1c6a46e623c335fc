"""The Build engine's files: MAP, ART, PALETTE.DAT and GRP."""
