from memory.curators.lint import lint, unwritten
from memory.curators.world import World
from memory.vault.folder import Vault

MONDAY = """
call the dentist tue at 3. out of oat milk and rice
new project: kitchen renovation, deadline 30 March
going with postgres for atlas, we need concurrent writes
Priya Sharma is my manager, her email is priya@example.com
Priya is going to Lisbon next week
Sam Okafor's phone is 07700 900123
met Sam yesterday, he is thinking of moving to Leeds
I promised Priya the budget by friday
waiting for Sam to confirm the venue
notes from the call with Sam: venue is too small. I'll send the guest list tomorrow
no, that's an idea
idea: podcast about bridges
lesson: always measure twice before ordering tiles
slept 7 hours
never use emoji
from now on give long, detailed answers
when I say KB I mean kitchen budget
the tiler wants 400 pounds for the kitchen renovation
no, that's an idea
buy stamps
undo
buy stamps
water the plants every tuesday
the wifi password at the cabin is heron42
the wifi password at the cabin is heron42
ask about next week's rota
"""
TUESDAY = """
slept 7 hours
done with the dentist
Sam confirmed the venue
met Sam yesterday, he is thinking of moving to Leeds
I'm allergic to penicillin
Sam Taylor's email is st@example.com
call mum tomorrow
call mum on saturday
move the budget to next monday
delete the budget task
buy stamps
never use emoji
Priya's email is priya@example.org
undo
forget heron42
what did I decide about atlas?
"""


async def test_nothing_is_proposed_on_a_vault_that_the_bot_has_kept(chat):
    for message in MONDAY.strip().split("\n"):
        await chat.say(message)
    await chat.restart(at="2027-01-05T09:00")
    for message in TUESDAY.strip().split("\n"):
        await chat.say(message)
    world = World(Vault(chat.vault), chat.bot.owner, chat.bot.now.date(), chat.encoder)
    assert len(world.graph.notes) > 15
    assert lint(world) == []
    assert unwritten(world) == []
