"""Draw calls as rows of an array: their layout, their sort, and how they fall into batches. No GL."""
