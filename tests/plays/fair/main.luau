--!strict
contract {
    title = "Fair",
    interface = 1,
    summary = "Uses each declarative field.",
    needs = { "roster" },
}

words { name = "suit", values = { "Red", "Blue" } }
asset { name = "Coin" }
asset { name = "Farm", owners = { "player" } }
asset { name = "Card", kinds = "suit" }
switch { name = "Health", of = "player", default = 10, min = 3, max = 12 }
switch { name = "Mood", of = "player", values = { "Calm", "Merry" }, default = "Calm" }
switch { name = "Days", default = 0 }

on { name = "welcome", event = "joined", gives = { Coin = 10 } }

duty {
    name = "harvest",
    every = "day",
    applies = { "<", { "has", "Fair", "Days" }, 2 },
    each = { "members", "player" },
    takes = { Coin = 1 },
    gives = { Coin = { "*", 2, { "has", "$each", "Farm" } } },
    does = { { "gain", "Fair", "Days", 1 } },
}

action {
    name = "buy a Farm",
    says = { "buy [a|<count: decimal>] Farm" },
    payment = "optional",
    times = "$count",
    limit = { times = 3, per = "day" },
    costs = { Coin = { "+", 1, { "has", "$actor", "Farm" } } },
    payee = "Fair",
    gives = { Farm = 1 },
}

action {
    name = "feast",
    says = { "feast" },
    requires = {
        { that = { "=", { "has", "$actor", "Mood" }, "Calm" }, otherwise = { "text", "$actor", " is full" } },
    },
    costs = { Card = 1, Coin = 0.5 },
    gives = { Health = 5 },
    sets = { Mood = "Merry" },
    does = { { "schedule", "sober", { "+", { "now" }, HOUR }, "$actor" } },
    act = function(player)
        say(`{player} is {player.Mood} at {player.Health}.`)
    end,
}

timer { name = "sober", each = "$holder", sets = { Mood = false } }

action { name = "toil", says = { "toil" }, costs = { Health = 3.5 }, gives = { Coin = 1 } }
action { name = "fold", says = { "fold" }, takes = { Card = 2 } }
action { name = "draw", says = { "draw" }, gives = { Card = 1 } }

action {
    name = "drain",
    says = { "drain <target: player>" },
    does = { { "say", { "text", "Drained ", { "move", "$target", "$actor", "Health", 20 }, "." } } },
}

action {
    name = "greet oneself",
    says = { "greet <target: player>" },
    applies = { "=", "$target", "$actor" },
    does = { { "say", "Nobody answers." } },
}
action { name = "greet", says = { "greet <target: player>" }, each = "$target", gives = { Coin = 1 } }

on {
    name = "rest",
    event = "before act",
    applies = { "=", "$verb", "greet" },
    limit = { deed = "greet others", per = "week" },
}

action {
    name = "gamble",
    says = { "gamble" },
    does = {
        { "try", { "gain", "$actor", "Farm", 1 }, { "revoke", "$actor", "Coin", 100 } },
        { "gain", "$actor", "Coin", { "dice", 2, 6 } },
    },
}

standing {
    name = "charity",
    watches = { "Health" },
    each = { "all", "change", "$changes", { "and", { "=", "$change.after", 3 }, "$change.holder" } },
    gives = { ["Red Card"] = 1 },
}
