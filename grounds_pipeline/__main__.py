from grounds_pipeline.cli import main

main()
