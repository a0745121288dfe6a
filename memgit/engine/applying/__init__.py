"""From a writer's answer to a landed change."""
