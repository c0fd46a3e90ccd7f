--!strict
-- Clause 9: the weekly and monthly reports.

local calendar = require("lib/calendar")

local function by_name(people: { Holder }): { Holder }
    table.sort(people, function(one: Holder, other: Holder)
        return one.name:lower() < other.name:lower()
    end)
    return people
end

local function birthdays(players: { Holder }): { any }
    local rows = {}
    for _, player in players do
        local order = if player.Birthday then date(player.Birthday :: Time):sub(6, 10) else ""
        table.insert(
            rows,
            { name = player, day = calendar.short(player.Birthday), order = `{order} {player}` }
        )
    end
    table.sort(rows, function(one: any, other: any)
        return one.order < other.order
    end)
    return rows
end

report {
    name = "players",
    title = "Directory",
    office = "Registrar",
    headings = {
        ["Made Active"] = "Activity Changed",
        ["Made Inactive"] = "Activity Changed",
        Latest = "Activity Changed",
        Joined = "Registered",
        ["Registration Date"] = "Registered",
        ["First registered"] = "Birthday",
        ["Arrivals and Departures"] = "",
    },
    data = function()
        local everyone, players, banned, fora = by_name(members("player")), {}, {}, {}
        for _, player in everyone do
            local posted = last_posted(player)
            table.insert(players, {
                name = player,
                activity = player.Activity,
                registered = calendar.short(player.Registered),
                changed = calendar.short(player["Activity Changed"]),
                contact = player.Contact or posted and (posted.address:gsub("@", " at ")),
            })
        end
        for _, person in flipped("Banned") do
            table.insert(banned, person)
        end
        for _, forum in members("forum") do
            if forum.Publicity ~= "Foreign" then
                local row = {
                    name = forum,
                    publicity = forum.Publicity,
                    location = forum.Location,
                    use = forum["Typical Use"],
                }
                table.insert(fora, row)
            end
        end
        return { players = players, banned = banned, fora = fora, birthdays = birthdays(everyone) }
    end,
}

report {
    name = "player-history",
    title = "Arrivals and Departures",
    office = "Registrar",
    every = "month",
    history = false,
    ratifies = false,
    data = function()
        local present, former = {}, {}
        for _, person in by_name(members("person")) do
            local stints = person.Stints or {}
            if is(person, "player") then
                table.insert(stints, { from = person.Registered })
            elseif #stints == 0 and (person.Registered or person.Deregistered) then
                stints = { { from = person.Registered, to = person.Deregistered } }
            end
            for _, stint in stints do
                table.insert(if is(person, "player") then present else former, {
                    name = person,
                    from = calendar.short(stint.from),
                    to = calendar.short(stint.to),
                    how = stint.how,
                })
            end
        end
        return { present = present, former = former }
    end,
}

on {
    name = "reports due",
    event = "due asked",
    run = function(): { Due }
        return {
            call("offices.report_due", "Registrar", "week", "players"),
            call("offices.report_due", "Registrar", "month", "player-history"),
        }
    end,
}

return {}
