load_from:
  - python_module:
      module_name: loom_pipeline.definitions
      location_name: loom
