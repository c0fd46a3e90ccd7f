--!strict
-- Clause 5: resting, returning, and idling a silent player.

local roll = require("./roll")
local tabled = require("lib/tabled")

setting {
    name = "Silent Days",
    rule = "Activity",
    figure = "announcement in the past {} days",
    default = 30,
    min = 0,
    help = "How long silent before others can make one inactive.",
}
setting { name = "Idling Days", default = 4, min = 0, help = "The notice that this takes." }

local function check_silent(person: Holder)
    local heard, days = last_posted(person), this()["Silent Days"]
    if heard then
        local from = heard.time + days * DAY
        check(now() >= from, `{person} wrote in public at {date(heard.time)}, within the past {days} days`)
    else
        say(
            `The daemon has seen no public message from {person}, and takes it that there was none in {days} days.`
        )
    end
end

local function change(actor: Holder, person: Holder, state: string, said: Said)
    check(is(person, "player"), `{person} is not a player`)
    check(person == actor or state == "Inactive", `only {person} can make {person} active`)
    check(person.Activity ~= state, `{person} is already {string.lower(state)}`)
    if person ~= actor then
        tabled.check_notice(said, this()["Idling Days"])
        check_silent(person)
    else
        roll.check_in_person(actor)
    end
    person.Activity = state
end

action {
    name = "change activity",
    clause = "5",
    help = "Become inactive, or active again. Another player, silent for {Silent Days} days, is made inactive with notice.",
    example = "I become inactive.",
    says = { "@activity", "@flip Activity" },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local is_own = (said.who or said.holder or actor) == actor
        return if is_own or (said.state or said.value) ~= "Inactive" then nil else { { method = "notice" } }
    end,
    act = function(actor, said)
        change(actor, said.who or said.holder or actor, said.state or said.value or "Active", said)
    end,
}

local HEDGES =
    { "maybe", "perhaps", "probably", "not", "jk", "kidding", "starting", "from", "tomorrow", "later" }

action {
    name = "rest",
    clause = "5",
    unlisted = true,
    says = {
        "(become|go|make myself) inactive (for|until|till|through|over|during) <spell: name> [, <why: name>]",
        "deactivate",
        "(flip|set) myself to inactive",
    },
    by = "player",
    act = function(player, said)
        for word in string.gmatch(string.lower(`{said.spell} {said.why}`), "%a+") do
            if table.find(HEDGES, word) then
                hold(`"{word}" may qualify it; write "I become inactive."`)
            end
        end
        change(player, player, "Inactive", said)
        say(`{player} stays inactive until e becomes active by announcement.`)
    end,
}

action {
    name = "return",
    clause = "5",
    unlisted = true,
    says = { "(reactivate|re-activate)", "(flip|set) myself [back] to active" },
    by = "player",
    act = function(player, said)
        change(player, player, "Active", said)
    end,
}

action {
    name = "give a contact",
    clause = "1",
    help = "Say how the Registrar's report should tell others to reach you.",
    example = 'I change my contact address to "bo at example.net".',
    says = {
        "(change|set|update) my (contact [address|information|details]|listed [email] address) to <contact: words>",
    },
    by = "player",
    act = function(person, said)
        person.Contact = said.contact:gsub('^["<]', ""):gsub('[">]$', ""):gsub("@", " at ")
    end,
}

return {}
