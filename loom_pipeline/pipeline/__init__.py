"""Building a story, free of Dagster. `story_pipeline.StoryPipeline` is the way in."""
