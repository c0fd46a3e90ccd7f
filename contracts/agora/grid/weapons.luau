--!strict
-- Section VI: Weapons.

local board = require("./board")
local knights = require("./knights")

setting { name = "Scimitar Gnomes", default = 1, min = 0, help = "A Rusty Scimitar's price in Gnomes." }
setting { name = "Scimitar Notes", default = 2, min = 0, help = "A Rusty Scimitar's price in Notes." }
setting { name = "Scimitar Damage", default = 2, min = 0, help = "The HP that one blow takes." }
setting {
    name = "Scimitar Uses",
    default = 1,
    min = 0,
    help = "How often each Rusty Scimitar can be used in a day.",
}

asset { name = "Rusty Scimitar", called = { "Scimitar", "Weapon" }, owners = { "knight" }, fixed = true }

action {
    name = "buy a Rusty Scimitar",
    clause = "VI",
    help = "Buy a Rusty Scimitar, for one Gnome or two Notes. It never wears out.",
    example = "I destroy one Water Gnome to create a Rusty Scimitar.",
    says = { "@create Rusty Scimitar" },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        knights.must_be_alive(knight)
        knights.buy(knight, said, "Scimitar")
    end,
}

local BLADE =
    "[my|a|another|one of my] [other|first|second|third|new|trusty] ([Rusty] (Scimitar|Scimitars)|Weapon)"
local BLADES = "<times> [[of] my] [Rusty] Scimitars"
local STRIKE = "(attack|hit|strike|stab|slash|smite|whack|smack|clobber|swing at|(strike|hit) back at)"

action {
    name = "attack",
    clause = "VI",
    help = "Take {Scimitar Damage} HP from a Knight on an Adjacent Square, once a day for each Rusty Scimitar that you own.",
    example = "I use my Rusty Scimitar on Bo.",
    says = {
        `(use|swing|wield) {BLADE} (on|against|at|to {STRIKE}) <victim: each knight>`,
        `(use|swing|wield) {BLADES} (on|against|at|to {STRIKE}) <victim: knight>`,
        `use {BLADE} (on <victim: knight> (reducing|to reduce) (eir|his|her|their)|to reduce <victim: knight>'s) HP [by <damage: number>]`,
        `{STRIKE} <victim: each knight> [back] [(with|using) ({BLADE}|it)]`,
        `{STRIKE} <victim: knight> [(with|using) {BLADE}] (for|dealing) <damage: number> [damage|HP]`,
        `{STRIKE} <victim: knight> (with|using) {BLADES}`,
    },
    by = "knight",
    act = function(knight, said)
        local victim, scimitars = said.victim, count(knight, "Rusty Scimitar")
        knights.must_be_alive(knight)
        check(scimitars > 0, `{knight} has no Rusty Scimitar; e can buy one with a Gnome or Notes`)
        check(victim ~= knight, "a Knight cannot attack emself")
        check(victim.HP > 0, `{victim} is already Dead`)
        check(
            board.are_adjacent(knight.Square, victim.Square),
            `{victim} is at {victim.Square}, and {knight} at {knight.Square}; they must be exactly one step apart`
        )
        local damage = this()["Scimitar Damage"]
        check((said.damage or damage) == damage, `a blow takes {damage} HP, not {said.damage}`)
        allow(knight, "strike", { times = scimitars * this()["Scimitar Uses"], per = "day" })
        victim.HP = math.max(0, victim.HP - damage)
        if victim.HP == 0 then
            say(`{victim} is Dead.`)
        end
    end,
}

return {}
