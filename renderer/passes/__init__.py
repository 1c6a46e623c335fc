"""One module for each kind of call, turning its batches into GL. `pipeline` runs them."""
