"""Chinese, in simplified characters."""

NAME = "Simplified Chinese"
