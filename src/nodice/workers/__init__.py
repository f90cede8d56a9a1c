"""Long work, done in other processes so that the event loop only plays.

A job is a function at the top of a module, and its arguments. Those, its result and its refusals
travel by pickle. It runs in the language of whoever asked, and a `Store` among its arguments is
opened anew on the other side.
"""

from nodice.workers.pool import Pool
from nodice.workers.process import Busy, Caps
from nodice.workers.work import work_if_asked

_POOL = Pool()
run = _POOL.run
call = _POOL.call
free_cores = _POOL.free_cores
stop = _POOL.stop

__all__ = ["Busy", "Caps", "call", "free_cores", "run", "stop", "work_if_asked"]
