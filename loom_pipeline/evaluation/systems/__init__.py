"""The systems under test: baselines, Python plug-ins and HTTP services, behind one protocol."""
