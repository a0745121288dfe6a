"""What every pass plans with: the plan, questions, audit notes, new notes and briefs."""
