--!strict
-- Clauses 1 to 4: joining, leaving, being removed, and winning.

local roll = require("./roll")
local tabled = require("lib/tabled")

setting {
    name = "Return Days",
    rule = "How to Join and Leave Agora",
    figure = "registered for {} days",
    default = 30,
    min = 0,
    help = "The wait to register again after leaving.",
}
setting {
    name = "Removal Days",
    rule = "Activity",
    figure = "continuously for the past {} days",
    default = 60,
    min = 0,
    help = "How long inactive before others can deregister one.",
}
setting {
    name = "Removal Objections",
    rule = "Activity",
    figure = "without {} objections",
    default = 3,
    min = 1,
    help = "How many objections stop that.",
}
setting {
    name = "Exile Blots",
    default = 40,
    min = 0,
    help = "The most Blots that a player can have and not be exiled.",
}
setting { name = "Exile Days", default = 7, min = 0, help = "The notice that an exile takes." }

local citizenship = {}

local function register(person: Holder)
    check(not is(person, "player"), `{person} is already a player`)
    check(not person.Banned, `{person} is banned`)
    -- With no message it is a row of a roster, and the Registrar's word.
    local back, is_announced = person["Barred Until"], message() ~= nil
    if back and (is_announced or not roll.is_copy()) then
        check(now() >= back, `{person} deregistered, and can register again from {date(back)}`)
    end
    local first = person.Registered == nil and person.Deregistered == nil
    roll.enter(person)
    if first and is_announced and not person.Birthday then
        person.Birthday = now()
    end
    emit("registered", { person = person, nomic = nomics()[1], first = first })
end

function citizenship.remove(person: Holder, how: string?)
    check(is(person, "player"), `{person} is not a player`)
    local post = find("Distributor", "office")
    check(not (post and post.Holder == person), `{person} is the Distributor, who cannot be deregistered`)
    roll.strike(person, how)
end

local function check_long_idle(person: Holder)
    local since, days = person["Activity Changed"], this()["Removal Days"]
    if roll.is_copy() then
        return
    end
    check(person.Activity == "Inactive", `{person} is active, and must first be inactive for {days} days`)
    -- A roster with no dates gives both the time of its loading.
    if not since or since == person.Registered and not last_posted(person) then
        say(`The daemon has no date for {person}'s inactivity, and takes it to have lasted {days} days.`)
        return
    end
    local from = since + days * DAY
    check(now() >= from, `{person} will have been inactive for {days} days only at {date(from)}`)
end

local function exile(outlaw: Holder, said: Said)
    local most, blots = this()["Exile Blots"], traits("Blot")
    local keeper = blots and installed(blots.contract)
    tabled.check_notice(said, this()["Exile Days"])
    if not (keeper and count(outlaw, "Blot") > most) then
        local reason = `a player is deregistered with notice only if e has over {most} Blots`
        check(not keeper or keeper.followed, `{reason}, and {outlaw} does not`)
        hold(`{reason}, and the daemon does not know that {outlaw} has`)
    end
    citizenship.remove(outlaw, "exiled")
end

local function deregister(actor: Holder, person: Holder, said: Said)
    check(is(person, "player"), `{person} is not a player`)
    if person ~= actor then
        check(is(actor, "player"), "only a player can deregister another")
        if said.method == "notice" then
            exile(person, said)
        else
            check_long_idle(person)
            citizenship.remove(person, "inactive")
        end
    elseif message() then
        roll.check_in_person(person)
        citizenship.remove(person, "by choice")
        person["Barred Until"] = now() + this()["Return Days"] * DAY
    else
        citizenship.remove(person)
    end
end

local function ways_out(actor: Holder, said: Said): { Way }?
    if (said.who or said.holder or actor) == actor or said.value == "Registered" then
        return nil
    end
    return { { method = "objection", n = this()["Removal Objections"] } :: Way, { method = "notice" } }
end

action {
    name = "register",
    clause = "1",
    help = "Become a player.",
    example = "I register.",
    says = { "@register" },
    strangers = true,
    act = function(person, said)
        register(person)
        if said.name and find(said.name) ~= person then
            alias(person, said.name)
            say(`{person} also answers to {said.name}.`)
        end
    end,
}

require("lib/nicknames").declare("1")

action {
    name = "quit",
    clause = "2",
    unlisted = true,
    says = { "(quit|retire)" },
    by = "player",
    act = function()
        hold('it does not say what e leaves; to leave the game, write "I deregister."')
    end,
}

action {
    name = "deregister",
    clause = "2",
    help = "Stop being a player. Another player, long inactive, is deregistered without 3 objections.",
    example = "I deregister.",
    says = { "@deregister", "withdraw from (the game|agora)" },
    tags = { "grave" },
    dependent = ways_out,
    act = function(actor, said)
        deregister(actor, said.who or actor, said)
    end,
}

action {
    name = "flip citizenship",
    clause = "1",
    help = "Register or deregister, in the words of the switch.",
    example = "I flip my Citizenship to Unregistered.",
    says = { "@flip Citizenship" },
    strangers = true,
    dependent = ways_out,
    act = function(actor, said)
        if said.value == "Registered" then
            check(said.holder == actor, `only {said.holder} can register {said.holder}`)
            register(actor)
        else
            deregister(actor, said.holder, said)
        end
    end,
}

action {
    name = "exile",
    clause = "3",
    help = "With 7 days' notice, deregister a player who has over {Exile Blots} Blots.",
    example = "I intend, with 7 days' notice, to exile Bo.",
    says = { "(exile|outlaw) [the outlaw] <who: each person>" },
    by = "player",
    dependent = { { method = "notice" } },
    act = function(_, said)
        check(is(said.who, "player"), `{said.who} is not a player`)
        exile(said.who, said)
    end,
}

instruction {
    name = "ban",
    clause = "3",
    help = "Ban a person, or lift a ban.",
    example = "Ban Bo.",
    says = { "(ban <banned: each person>|unban <forgiven: each person>) [from the game]" },
    act = function(instrument, said)
        local person = said.banned or said.forgiven
        local least = describe("Banned", person).secured or 0
        check(
            (instrument.Power or 0) >= least,
            `Banned is secured at power {least}, which {instrument} lacks`
        )
        person.Banned = said.banned ~= nil
    end,
}

offer {
    name = "win",
    run = function(winner: Holder, how: string)
        check(not is(caller(), "contract"), "only the rules say who wins")
        check(not traits("Blot") or count(winner, "Blot") == 0, `{winner} has Blots, and so cannot win`)
        winner.Wins += 1
        say(`{winner} wins the game {how}.`)
        emit("won", { winner = winner, how = how })
    end,
}

offer { name = "expel", rules_only = true, run = citizenship.remove }

return citizenship
