"""How soon a round's result follows its last order: 42 players, a 15 s flood interval, `grace` 0.

In simulated time. Orders come faster than they can be acknowledged, so PMs are waiting to go.
"""

from service.clock import SimulatedClock, SystemClock
from service.practice.demo import ARBITER, HERALD, staged
from service.practice.players import SimulatedGroup

PLAYERS, FLOOD, ORDERS_A_TICK = 42, 15, 14


def main() -> None:
    clock = SimulatedClock(SystemClock().now())
    with staged(clock, flood_interval=FLOOD) as demo:
        board, herald = demo.board, demo.herald
        ids = {member.name: member.id for member in board.members.values()}
        players = [board.add_member(f"Soudard {number}") for number in range(PLAYERS)]
        simulated = SimulatedGroup(board, herald=ids[HERALD], arbiter=ids[ARBITER], players=players)
        topic = demo.open("battle-royal", {"grace": "0s"})

        def play(moves: int, budget: float) -> None:
            for _ in range(moves):
                simulated.act(herald.db)
            assert herald.tick(budget) == []

        play(PLAYERS, budget=3600)
        for _ in range(PLAYERS // ORDERS_A_TICK - 1):
            play(ORDERS_A_TICK, budget=50)
        posts, pms = len(board.posts(topic)), set(board.mail.pms)
        last_write = max(pm.time for pm in board.mail.pms.values() if pm.sender == ids[HERALD])
        play(ORDERS_A_TICK, budget=50)
        result = board.posts(topic)[posts]
        sent = [
            pm for pm in board.mail.pms.values() if pm.sender == ids[HERALD] and pm.id not in pms
        ]
    print(
        f"result of {PLAYERS} orders: {(result.time - last_write).seconds} s after the previous "
        f"write, with {sum(pm.time <= result.time for pm in sent)} PMs ahead of it"
    )


if __name__ == "__main__":
    main()
