"""Chances worked out with icepool, apart from the code under test."""

import icepool

THREE = 3 @ icepool.d6


def made(roll, target):
    return roll == 3 or (roll != 18 and roll <= target)


def chance(target):
    return THREE.map(lambda roll: made(roll, target)).probability(True)


def feint_die(skill, per):
    """The change to OCV under the standard rules."""

    def change(mine, theirs):
        if made(mine, skill):
            return int(not made(theirs, per - max(0, skill - mine)))
        return -2 * made(theirs, per - 2)

    return icepool.map(change, THREE, THREE)
