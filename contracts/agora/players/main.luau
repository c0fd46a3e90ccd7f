--!strict
contract {
    title = "Players",
    interface = 1,
    summary = "Who plays in each nomic, who is on hold, and who has won.",
    rule = "Players",
}

setting {
    name = "Return Days",
    default = 30,
    min = 0,
    figure = "waits {} days",
    help = "The wait to register again after leaving.",
}
setting {
    name = "Idle Months",
    default = 3,
    min = 0,
    help = "How long on hold before others can deregister one.",
}

class { name = "player", per_nomic = true }
class { name = "first-class player", per_nomic = true }
class { name = "citizen", called = { "player of any nomic" } }

switch {
    name = "Citizenship",
    of = "person",
    values = { "Unregistered", "Registered" },
    default = "Unregistered",
    per_nomic = true,
}
words {
    name = "activity",
    values = { "Active", "Inactive" },
    aliases = { ["on hold"] = "Inactive", ["off hold"] = "Active" },
}
switch { name = "Activity", of = "person", type = "activity", default = "Active" }
switch { name = "Class", of = "person", values = { "First", "Second" }, default = "First" }
switch { name = "Chokey", of = "person", values = { "No", "Yes" }, default = "No" }
switch { name = "Wins", of = "person", default = 0, min = 0 }

switch { name = "Registered At", of = "person", type = "time", per_nomic = true, internal = true }
switch { name = "Deregistered At", of = "person", type = "time", per_nomic = true, internal = true }
switch { name = "On Hold Since", of = "person", type = "time", internal = true }

local function keep(person: Holder, class: string, belongs: boolean)
    if belongs and not is(person, class) then
        enrol(person, class)
    elseif not belongs then
        expel(person, class)
    end
end

-- The classes follow the switches, whoever flips them.
local function classify(person: Holder)
    local anywhere = false
    for _, nomic in nomics() do
        local registered = person[within("Citizenship", nomic)] == "Registered"
        if registered ~= is(person, within("player", nomic)) then
            person[within(if registered then "Registered At" else "Deregistered At", nomic)] = now()
        end
        keep(person, within("player", nomic), registered)
        keep(person, within("first-class player", nomic), registered and person.Class == "First")
        anywhere = anywhere or registered
    end
    if not anywhere and is(person, "citizen") then
        person.Activity = "Active"
    end
    keep(person, "citizen", anywhere)
    person["On Hold Since"] = if person.Activity == "Inactive" then person["On Hold Since"] or now() else nil
end

standing {
    name = "classes",
    watches = { "Citizenship", "Class", "Activity" },
    order = 10,
    run = function(changes)
        for _, change in changes do
            if is(change.holder, "person") then
                classify(change.holder)
            end
        end
    end,
}

local function register(person: Holder, nomic: string)
    check(not is(person, within("player", nomic)), `{person} is already a player of {nomic}`)
    local left = person[within("Deregistered At", nomic)]
    if left then
        local back = left + this()["Return Days"] * DAY
        check(
            now() >= back,
            `{person} deregistered at {date(left)}, and can register again from {date(back)}`
        )
    end
    local first = person[within("Registered At", nomic)] == nil
    person[within("Citizenship", nomic)] = "Registered"
    classify(person)
    emit("registered", { person = person, nomic = nomic, first = first })
end

local function deregister(actor: Holder, person: Holder, nomic: string)
    check(is(person, within("player", nomic)), `{person} is not a player of {nomic}`)
    if person ~= actor then
        check(is(actor, within("player", nomic)), `only a player of {nomic} can deregister another`)
        local since, months = person["On Hold Since"], this()["Idle Months"]
        check(
            since and now() >= add_months(since, months),
            `{person} can be deregistered by others only after {months} months on hold`
        )
    end
    person[within("Citizenship", nomic)] = "Unregistered"
    classify(person)
end

local WITH_CONSENT: { Way } = { { method = "consent", n = 1 } }
local WITHOUT_OBJECTION: { Way } = { { method = "objection", n = 1 } }

local function unless_oneself(actor: Holder, said: Said): { Way }?
    return if (said.who or said.holder or actor) == actor then nil else WITHOUT_OBJECTION
end

action {
    name = "register",
    clause = "1",
    help = "Become a player of the nomic whose forum you write to.",
    example = "I register.",
    says = { "@register" },
    strangers = true,
    dependent = function(person: Holder): { Way }?
        return if person.Class == "Second" then WITH_CONSENT else nil
    end,
    act = function(person, said)
        register(person, said.nomic)
        if said.name and find(said.name) ~= person then
            alias(person, said.name)
            say(`{person} also answers to {said.name}.`)
        end
    end,
}

require("lib/nicknames").declare("1")

action {
    name = "deregister",
    clause = "2",
    help = "Stop being a player. Another player, long on hold, is deregistered without objection.",
    example = "I deregister.",
    says = { "@deregister" },
    tags = { "grave" },
    dependent = unless_oneself,
    act = function(actor, said)
        deregister(actor, said.who or actor, said.nomic)
    end,
}

action {
    name = "flip citizenship",
    clause = "1",
    help = "Register or deregister, in the words of the switch.",
    example = "I flip my Citizenship to Unregistered.",
    says = { "@flip Citizenship" },
    tags = { "grave" },
    dependent = function(actor: Holder, said: Said): { Way }?
        if said.value == "Registered" then
            return if actor.Class == "Second" then WITH_CONSENT else nil
        end
        return unless_oneself(actor, said)
    end,
    act = function(actor, said)
        local nomic = string.match(said.switch, " in (.+)$") or nomics()[1]
        if said.value == "Registered" then
            check(said.holder == actor, `only {said.holder} can register {said.holder}`)
            register(actor, nomic)
        else
            deregister(actor, said.holder, nomic)
        end
    end,
}

action {
    name = "go on or come off hold",
    clause = "3",
    help = "Become inactive, or active again. Another player is put on hold without objection.",
    example = "I go on hold.",
    says = { "@activity", "@flip Activity" },
    by = "citizen",
    dependent = unless_oneself,
    act = function(actor, said)
        local person, state = said.who or said.holder or actor, said.state or said.value or "Active"
        check(is(person, "citizen"), `{person} is not a player`)
        check(person == actor or state == "Inactive", `only {person} can take {person} off hold`)
        check(person.Activity ~= state, `{person} is already {string.lower(state)}`)
        person.Activity = state
    end,
}

offer {
    name = "win",
    run = function(winner: Holder, how: string)
        check(not is(caller(), "contract"), "only the rules say who wins")
        check(is(winner, "citizen"), `{winner} is not a player`)
        check(winner.Chokey == "No", `{winner} is in the chokey, where nobody can win`)
        winner.Wins += 1
        say(`{winner} wins the game {how}.`)
        announce(`{winner} wins`, `{winner} has won the game {how}. Play goes on.`)
        emit("won", { winner = winner, how = how })
    end,
}

offer {
    name = "expel",
    rules_only = true,
    run = function(person: Holder)
        deregister(person, person, nomics()[1])
    end,
}

report {
    name = "players",
    title = "Players",
    office = "Registrar",
    data = function()
        local players, former = {}, {}
        for _, person in members("person") do
            local plays_in, since, left = {}, math.huge, 0
            for _, nomic in nomics() do
                if is(person, within("player", nomic)) then
                    table.insert(plays_in, nomic)
                    since = math.min(since, person[within("Registered At", nomic)] or now())
                end
                left = math.max(left, person[within("Deregistered At", nomic)] or 0)
            end
            if #plays_in > 0 then
                table.insert(players, {
                    name = person,
                    nomics = plays_in,
                    is_home = is(person, "player"),
                    since = since,
                    activity = person.Activity,
                    class = person.Class,
                    chokey = person.Chokey == "Yes",
                    wins = person.Wins,
                })
            elseif left > 0 then
                table.insert(former, { name = person, left = left, wins = person.Wins })
            end
        end
        return { players = players, former = former }
    end,
}
