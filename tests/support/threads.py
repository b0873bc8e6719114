from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(*actions):
    """Run each in a thread of its own, all let go together, and give their results."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
