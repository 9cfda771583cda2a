"""The asset graph: bible → calendar → [brief → transcript → analysis → lint] → corpus → qa → writers."""
