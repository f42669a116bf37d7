"""Compare a school's chronic absenteeism with that of similar schools, as a static site."""
