"""What Loom's offline pages share: their frame, base style and scripts."""
