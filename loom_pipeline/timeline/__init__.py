"""When things happen and are told: dates, the schedule, session briefs and time phrases."""
