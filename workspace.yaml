load_from:
  - python_module:
      module_name: grounds_pipeline.definitions
      location_name: grounds
