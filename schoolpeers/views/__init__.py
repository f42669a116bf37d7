"""What each page says, as frozen records of plain values. A template is given nothing else."""
