--!strict
contract {
    title = "Roster",
    interface = 1,
    summary = "Who is playing.",
}

class { name = "player" }
class { name = "game", members = { "Game" } }

action {
    name = "register",
    says = { "@register" },
    help = "Become a player.",
    example = "I register.",
    strangers = true,
    tags = { "membership" },
    act = function(person)
        check(not is(person, "player"), `{person} is already a player`)
        enrol(person, "player")
        say(`{person} is now a player.`)
        emit("joined", { actor = person })
    end,
}

action {
    name = "deregister",
    says = { "@deregister" },
    help = "Stop being a player.",
    example = "I deregister.",
    by = "player",
    tags = { "membership", "grave" },
    act = function(player, said)
        check(said.who == nil or said.who == player, "a player can deregister only emself")
        expel(player, "player")
        say(`{player} is no longer a player.`)
        emit("left", { actor = player })
    end,
}

-- A game's own pattern or narrowed form outranks these, so they hear only what no rule provides for.
action {
    name = "anything else",
    says = { "@transfer", "@create", "@destroy", "@flip" },
    unlisted = true,
    act = function()
        fail("no rule lets a player do that by announcement")
    end,
}
