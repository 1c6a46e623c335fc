"""The GL context and what lives in it: programs, the upload stream, targets and the atlas."""
