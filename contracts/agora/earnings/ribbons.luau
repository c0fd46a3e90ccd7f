--!strict
-- Clauses 4 and 5: the Ribbons whose deeds the daemon can see.

setting {
    name = "Red Ribbon Power",
    type = "decimal",
    default = 3,
    min = 0,
    help = "The power of a rule worth Red.",
}
setting {
    name = "Yellow Ribbon Players",
    default = 3,
    min = 1,
    help = "How many a contest pays in a month for Yellow.",
}
setting { name = "Mentor Months", default = 3, min = 0, help = "How long one plays before naming a mentor." }

switch { name = "Mentor", of = "person", type = "person" }
switch { name = "Paid This Month", of = "contract", internal = true, keyed = true }

local function earn(player: Holder?, colour: string)
    if player then
        call("ribbons.earn", player, colour)
    end
end

on {
    name = "red",
    event = "rule changed",
    run = function(change)
        local proposal = change.instrument
        if change.power >= this()["Red Ribbon Power"] and (proposal.II or 0) > 0 then
            earn(proposal.Author, "Red")
        end
    end,
}

on {
    name = "orange",
    event = "proposal resolved",
    run = function(resolved)
        local proposal = resolved.proposal
        if proposal.Status == "Adopted" and proposal.II > 0 and resolved.votes.AGAINST == 0 then
            earn(proposal.Author, "Orange")
        end
    end,
}

on {
    name = "blue",
    event = "case judged",
    run = function(judged)
        earn(if judged.on_time then judged.judge else nil, "Blue")
    end,
}

on {
    name = "cyan",
    event = "deputised",
    run = function(deputised)
        earn(deputised.deputy, "Cyan")
    end,
}

on {
    name = "contests' payments",
    event = "points awarded",
    run = function(award)
        if award.nomic == nomics()[1] and award.count > 0 then
            set_entry(award.contest, "Paid This Month", award.to, true)
        end
    end,
}

duty {
    name = "ribbons",
    clause = "4",
    help = "The month's deeds earn Ribbons",
    every = "month",
    order = 25,
    run = function()
        for _, office in members("office") do
            if (office["Held Since"] or now()) <= add_months(now(), -1) then
                earn(office.Holder, "Green")
            end
        end
        for _, contest in members("contract") do
            local paid = entries(contest, "Paid This Month")
            if #paid >= this()["Yellow Ribbon Players"] then
                earn(contest.Contestmaster, "Yellow")
            end
            for _, payment in paid do
                set_entry(contest, "Paid This Month", payment.key, nil)
            end
        end
    end,
}

action {
    name = "mark the birthday",
    clause = "5",
    help = "On the game's birthday, say so and earn the Magenta Ribbon.",
    example = "Happy birthday, Agora!",
    says = {
        "^happy birthday [to [you]] [dear] Agora",
        "wish Agora a [very] happy birthday",
        "(acknowledge|celebrate) (Agora's|the game's) birthday",
    },
    by = "player",
    act = function(player)
        check(call("notes.is_birthday"), "today is not the game's birthday")
        earn(player, "Magenta")
    end,
}

action {
    name = "name a mentor",
    clause = "5",
    help = "After your first three months, name the player who helped you. E earns the White Ribbon.",
    example = "I name Bo as my mentor.",
    says = { "(name|designate) <mentor: player> [as|to be] my mentor" },
    by = "first-class player",
    act = function(player, said)
        local from = add_months(player["Registered At"], this()["Mentor Months"])
        check(said.mentor ~= player, "a mentor is another player")
        check(player.Mentor == nil, `{player} has already named {player.Mentor}`)
        check(player["Deregistered At"] == nil, `{player} has been a player before`)
        check(now() >= from, `{player} can name a mentor from {date(from)}`)
        player.Mentor = said.mentor
        earn(said.mentor, "White")
    end,
}

return {}
