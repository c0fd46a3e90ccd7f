--!strict
-- Clause 7: Agoran Birthdays, which the Registrar announces.

local calendar = require("lib/calendar")
local lists = require("lib/lists")

switch { name = "Birthday Announced", of = "person", type = "time", internal = true }
switch { name = "Birthday Declared", of = "person", default = false, internal = true }
switch { name = "Kept Since", type = "time", internal = true }

-- An announcement that is later than this is no longer worth making.
local REMEMBERED = 6 * WEEK

on {
    name = "first day",
    event = "install",
    run = function()
        this()["Kept Since"] = this()["Kept Since"] or now()
    end,
}

local function latest(person: Holder): Time?
    return person.Birthday and calendar.anniversary(person.Birthday)
end

offer { name = "birthday", run = latest }

local function unannounced(): { { player: Holder, day: Time } }
    local found = {}
    for _, player in members("player") do
        local day = latest(player)
        local from = math.max(now() - REMEMBERED, this()["Kept Since"] - DAY, (player.Registered or 0) - DAY)
        if day and day > from and (player["Birthday Announced"] or 0) < day then
            table.insert(found, { player = player, day = day })
        end
    end
    return found
end

local function announce_birthday(person: Holder)
    person["Birthday Announced"] = now()
    say(`{person}'s Agoran Birthday is announced.`)
end

local BIRTHDAY = "<who: person>'s [agoran] birthday"

action {
    name = "announce a birthday",
    clause = "7",
    help = "As the Registrar, announce a player's Agoran Birthday.",
    example = "I announce Bo's Agoran Birthday.",
    says = {
        `announce [that (it|today|yesterday) (is|was)] {BIRTHDAY}`,
        "announce the [agoran] birthday of <who: each person>",
    },
    act = function(actor, said)
        call("offices.exercise", "Registrar", actor)
        local day = latest(said.who)
        if not said.who.Birthday then
            hold(`the daemon does not know when {said.who} first registered; set eir Birthday`)
        end
        check(
            day and day > now() - REMEMBERED,
            `{said.who} first registered on {calendar.short(said.who.Birthday)}, and has had no Birthday lately`
        )
        announce_birthday(said.who)
    end,
}

action {
    name = "wish a happy birthday",
    clause = "7",
    unlisted = true,
    says = {
        "^happy [belated] agoran birthday [to] <who: words>",
        "^(today|it) is <who: words>'s agoran birthday",
    },
    act = function(actor, said)
        if named("Registrar").Holder ~= actor then
            return
        end
        for _, name in lists.items(said.who) do
            local person = find(name, "person")
            local day = person and latest(person)
            if person and day and day > now() - REMEMBERED then
                announce_birthday(person)
            end
        end
    end,
}

action {
    name = "declare a birthday",
    clause = "7",
    help = "With Agoran Consent, choose your Birthday, if nobody knows when you first registered.",
    example = "I intend, with Agoran Consent, to declare 3 March to be my Agoran Birthday.",
    says = {
        "declare <day: words> (to be|as) my [agoran] birthday",
        "declare [that] my [agoran] birthday (to be|as|is) <day: words>",
    },
    by = "player",
    dependent = { { method = "consent" } },
    act = function(player, said)
        check(
            not player.Birthday or player["Birthday Declared"],
            `{player} is known to have first registered on {calendar.short(player.Birthday)}`
        )
        -- A leap year, so that every day is in it.
        local day = calendar.read(said.day, 2000)
        if not day then
            hold(`"{said.day}" is not plainly a day; write it as "3 March"`)
        end
        player.Birthday, player["Birthday Declared"] = day, true
    end,
}

report {
    name = "birthdays",
    title = "Birthdays",
    office = "Registrar",
    draft = true,
    data = function()
        local rows = {}
        for _, birthday in unannounced() do
            table.insert(rows, { name = birthday.player, day = birthday.day })
        end
        return { birthdays = rows }
    end,
}

on {
    name = "birthdays due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, birthday in unannounced() do
            local what = `announce {birthday.player}'s Agoran Birthday`
            table.insert(due, call("offices.due", "Registrar", what, birthday.day + WEEK, "birthdays"))
        end
        return due
    end,
}

return {}
