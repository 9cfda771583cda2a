"""Everything that writes text: screenwriter, analyzer, draft writer, replay and bible author."""
