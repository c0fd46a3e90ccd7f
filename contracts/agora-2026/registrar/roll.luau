--!strict
-- The records of each person, which follow eir switches whoever flips them.

local roll = {}

export type Stint = { from: Time?, to: Time, how: string? }

class { name = "player" }
class { name = "citizen" }

switch {
    name = "Citizenship",
    of = "person",
    values = { "Unregistered", "Registered" },
    default = "Unregistered",
    secured = 3,
}
words {
    name = "activity",
    values = { "Active", "Inactive" },
    aliases = { ["on hold"] = "Inactive", ["off hold"] = "Active" },
}
switch { name = "Activity", of = "person", type = "activity", default = "Active", secured = 3 }
switch { name = "Banned", of = "person", default = false, secured = 3 }
switch { name = "Registered", of = "person", type = "time", help = "When e last became a player." }
switch { name = "Deregistered", of = "person", type = "time", help = "When e last ceased to be one." }
switch { name = "Activity Changed", of = "person", type = "time" }
switch { name = "Barred Until", of = "person", type = "time", help = "When e can register again." }
switch { name = "Birthday", of = "person", type = "time", help = "When e first registered, if that is known." }
switch { name = "Contact", of = "person", type = "text", help = "How the Registrar's report says to reach em." }
switch { name = "Wins", of = "person", default = 0, min = 0 }
switch { name = "Stints", of = "person", internal = true }
-- The name by which contracts for any game know it.
switch {
    name = "Registered At",
    of = "person",
    type = "time",
    internal = true,
    derived = function(person: Holder)
        return person.Registered
    end,
}

-- Whether another holds this office, so that these records are a copy and may be behind.
function roll.is_copy(): boolean
    local own = installed(this())
    return own ~= nil and own.followed
end

-- Refuses an act that an agent or a promise has someone do.
function roll.check_in_person(person: Holder)
    local mail = message()
    check(not mail or (mail.sender or person) == person, `{person} can do that only acting as emself`)
end

function roll.enter(person: Holder)
    person.Citizenship, person.Registered = "Registered", now()
    person["Barred Until"], person["Activity Changed"] = nil, nil
    enrol(person, "player")
    enrol(person, "citizen")
end

-- `how` is for the monthly report.
function roll.strike(person: Holder, how: string?)
    local stints: { Stint } = person.Stints or {}
    table.insert(stints, { from = person.Registered, to = now(), how = how } :: Stint)
    person.Stints, person.Deregistered = stints, now()
    person.Citizenship, person.Activity, person["Activity Changed"] = nil, nil, nil
    expel(person, "player")
    expel(person, "citizen")
end

standing {
    name = "classes",
    watches = { "Citizenship", "Activity", "Banned", "Registered", "Activity Changed" },
    order = 10,
    run = function(changes)
        -- A date that came with the change is kept.
        local given = {}
        for _, change in changes do
            given[`{change.holder}/{change.name}`] = change.after
        end
        for _, change in changes do
            local person: any = change.holder
            if not is(person, "person") then
                continue
            elseif person.Banned and not is(person, "player") then
                person.Citizenship = nil
            elseif person.Banned then
                roll.strike(person, "banned")
            elseif person.Citizenship ~= "Registered" and is(person, "player") then
                roll.strike(person)
            elseif person.Citizenship == "Registered" and not is(person, "player") then
                roll.enter(person)
                person.Registered = given[`{person}/Registered`] or now()
            end
            if change.name == "Activity" and is(person, "player") then
                person["Activity Changed"] = given[`{person}/Activity Changed`] or now()
            end
        end
    end,
}

return roll
