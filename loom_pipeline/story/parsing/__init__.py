"""From the text of a bible to checked values, collecting every mistake on the way."""
