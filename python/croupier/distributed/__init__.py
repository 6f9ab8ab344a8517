"""The engine on a Dask cluster. Results are exactly those of one machine.

It needs ``pip install "croupier[distributed]"``, on the workers too. Each task uses one thread and
can be run again, so a worker that dies loses nothing and counts nothing twice.
"""

try:
    from croupier.distributed._hands import score
    from croupier.distributed._judge import judge
    from croupier.distributed._settle import settle
    from croupier.distributed._tables import ask, stats
except ModuleNotFoundError as error:
    error.add_note('croupier.distributed needs: pip install "croupier[distributed]"')
    raise

__all__ = ["ask", "judge", "score", "settle", "stats"]
