"""Text as words, sentences, dates, ids, list markers and slugs. Nothing here guesses at meaning."""
