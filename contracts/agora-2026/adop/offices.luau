--!strict
-- Clauses 1 and 2: what is recorded of each office, and who may hold it.

local offices = {}

class { name = "office" }
switch { name = "Holder", of = "office", type = "player", called = { "Officeholder" } }
switch { name = "Complexity", of = "office", default = 1, min = 0, max = 3, secured = 2 }
switch { name = "Held Since", of = "office", type = "time", help = "When its Holder last changed." }
switch { name = "Interim", of = "office", default = true, help = "Whether it lacks a Holder who was elected." }
switch { name = "Last Election", of = "office", type = "time", help = "When its last election ended." }
switch {
    name = "Filled By",
    of = "office",
    values = { "Election", "Sortition", "Imposition" },
    default = "Election",
}
switch { name = "Term Days", of = "office", default = 180, min = 1 }
switch { name = "Incompatible With", of = "office", type = "list of office" }
switch {
    name = "Weekly Contents",
    of = "office",
    type = "text",
    help = "What its weekly report is of, if it has one.",
}
switch { name = "Monthly Contents", of = "office", type = "text", help = "The same for its monthly report." }
-- When each person last ceased to hold it.
switch { name = "Left", of = "office", internal = true, keyed = true }

type First = { name: string, weekly: string?, monthly: string?, by: string?, not_with: string? }

local FIRST: { First } = {
    { name = "Absurdor", weekly = "Boulder, Veblen", by = "Sortition" },
    { name = "ADoP", weekly = "Offices" },
    { name = "Arbitor", weekly = "Judicial matters" },
    { name = "Archivist", monthly = "Archives" },
    { name = "Assessor", not_with = "ADoP" },
    { name = "Collar", weekly = "Bingo" },
    { name = "Collector", weekly = "Stamps", by = "Sortition" },
    { name = "Distributor", by = "Imposition" },
    { name = "Executor" },
    { name = "Herald", monthly = "Patent titles" },
    { name = "Illuminator", weekly = "Radiance" },
    { name = "Land Managor", weekly = "Land and crops" },
    { name = "Notary", monthly = "Contracts" },
    { name = "Numerator", weekly = "Number cards" },
    { name = "Prime Minister" },
    { name = "Promotor", weekly = "Proposal pool", not_with = "Assessor" },
    { name = "Referee", weekly = "Blots", not_with = "Arbitor" },
    { name = "Registrar", weekly = "Players, Fora", monthly = "Player history" },
    { name = "Rulekeepor", weekly = "Short Logical Ruleset", monthly = "Full Logical Ruleset" },
    { name = "Speaker", by = "Imposition", not_with = "Prime Minister" },
    { name = "Spendor", weekly = "Spendies" },
    { name = "Tailor", monthly = "Ribbons" },
    { name = "Webmastor", monthly = "Web resources", by = "Sortition" },
}

local function establish(name: string, short: string?)
    local office = find(name, "office") or create("office", name)
    if short and not find(short) then
        alias(office, short)
    end
end

offer { name = "establish", rules_only = true, run = establish }

on {
    name = "first offices",
    event = "install",
    run = function(installation)
        if installation.replaced then
            return
        end
        for _, first in FIRST do
            local office = create("office", first.name)
            office["Weekly Contents"], office["Monthly Contents"] = first.weekly, first.monthly
            office["Filled By"] = first.by
            office["Incompatible With"] = if first.not_with then { named(first.not_with) } else nil
        end
        establish("ADoP", "Associate Director of Personnel")
        establish("Prime Minister", "PM")
        named("Prime Minister")["Term Days"] = 90
    end,
}

-- For patterns.
offices.POST = "(office|post|position|role) of"
offices.EACH = `[the {offices.POST}] <office: each office>`
offices.ONE = `[the {offices.POST}] <office: office>`

function offices.is_followed(id: string): boolean
    local code = installed(id)
    return code ~= nil and code.followed
end

-- Whether the game keeps only some offices, and has not been told who holds this one.
function offices.is_unknown(office: Holder): boolean
    local is_partial = offices.is_followed("adop") or offices.is_followed("intents")
    return is_partial and office.Holder == nil and office["Held Since"] == nil
end

function offices.held_by(player: Holder): { Holder }
    local held = {}
    for _, office in members("office") do
        if office.Holder == player then
            table.insert(held, office)
        end
    end
    return held
end

-- For a sentence that leaves the office out.
function offices.only_one(player: Holder): Holder
    local held = offices.held_by(player)
    check(#held > 0, `{player} holds no office`)
    if #held > 1 then
        hold(`it does not say which office: {table.concat(held :: any, " or ")}`)
    end
    return held[1]
end

-- An office of the player's that cannot be held along with this one.
function offices.clash(office: Holder, player: Holder): Holder?
    for _, other in offices.held_by(player) do
        if
            table.find(office["Incompatible With"] or {}, other)
            or table.find(other["Incompatible With"] or {}, office)
        then
            return other
        end
    end
    return nil
end

function offices.check_voluntary(office: Holder)
    check(office["Filled By"] ~= "Imposition", `{office} is an imposed office`)
end

function offices.install(office: Holder, player: Holder)
    check(is(player, "player"), `{player} is not a player`)
    local other = offices.clash(office, player)
    check(not other, `{player} is the {other}, and would be Overpowered as {office} too`)
    office.Holder = player
end

function offices.vacate(office: Holder)
    check(office.Holder or offices.is_unknown(office), `{office} is already vacant`)
    office.Holder, office["Held Since"] = nil, now()
end

offer { name = "only_one", run = offices.only_one }
offer { name = "clash", run = offices.clash }
offer { name = "install", rules_only = true, run = offices.install }
offer { name = "vacate", rules_only = true, run = offices.vacate }

standing {
    name = "tenure",
    watches = { "Holder", "Held Since", "Last Election" },
    run = function(changes)
        -- What came with the change is kept.
        local given = {}
        for _, change in changes do
            given[`{change.holder}/{change.name}`] = change.after
        end
        for _, change in changes do
            local office = change.holder
            if change.name ~= "Holder" or not is(office, "office") then
                continue
            end
            office["Held Since"] = given[`{office}/Held Since`] or now()
            if not (office.Holder and given[`{office}/Last Election`]) then
                office.Interim = true
            end
            if change.before then
                set_entry(office, "Left", change.before, now())
            end
            local intents = find("Intents")
            if office.name == "Speaker" and intents then
                intents.Speaker = office.Holder
            end
        end
    end,
}

return offices
