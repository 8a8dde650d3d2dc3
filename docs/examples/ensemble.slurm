#!/usr/bin/env bash
#SBATCH --job-name=belt
#SBATCH --nodes=8
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=128
#SBATCH --time=24:00:00
#SBATCH --requeue

# One rank a node loads the scene once, and its threads share it.
mpirun --bind-to none orrery ensemble belt --count 1e6 --integrator wh --dt 7d --for 1e7yr \
  --every 1e5yr --shards 4096 --out belt --threads "$SLURM_CPUS_PER_TASK" --wall-limit 23.5h
status=$?

# 142 says that time ran out, and that the same command goes on from the checkpoints.
((status != 142)) || scontrol requeue "$SLURM_JOB_ID"
exit "$status"
