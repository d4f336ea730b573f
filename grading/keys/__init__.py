"""Questions that an answer key marks: their editors, their marks and what students gave."""
