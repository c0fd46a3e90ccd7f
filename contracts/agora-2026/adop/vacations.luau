--!strict
-- Clause 7: Delegates, and the Vacations during which they serve.

local offices = require("./offices")
local tabled = require("lib/tabled")

local vacations = {}

setting { name = "Vacation Days", default = 30, min = 1, help = "How long a Vacation lasts." }

switch { name = "Delegate", of = "office", type = "player" }
-- When each person last took a Vacation from it.
switch { name = "Vacations", of = "office", internal = true, keyed = true }

-- The end of the holder's Vacation, if e is on one.
function vacations.ends(office: Holder): Time?
    local taken = office.Holder and entry(office, "Vacations", office.Holder)
    local ends = taken and taken + this()["Vacation Days"] * DAY
    return if ends and now() < ends then ends else nil
end

-- Why the holder cannot take one now.
function vacations.obstacle(office: Holder): string?
    local holder = office.Holder
    local from, taken = add_months(office["Held Since"] or now(), 6), entry(office, "Vacations", holder)
    if now() <= from then
        return `{holder} will have been the {office} for 6 months only at {date(from)}`
    elseif taken and now() < add_months(taken, 12) then
        return `{holder} took a Vacation at {date(taken)}, within the past year`
    end
    return nil
end

standing {
    name = "delegates are active",
    watches = { "Activity", "Delegate" },
    run = function()
        for _, office in flipped("Delegate") do
            if office.Delegate.Activity == "Inactive" then
                office.Delegate = nil
            end
        end
    end,
}

local function flip_meant(actor: Holder, said: Said): (Holder, Holder?)
    return said.office or said.holder or offices.only_one(actor),
        if said.switch then said.value else said.value or actor
end

local DELEGATE = `[the|my] delegate (of|for) {offices.ONE}`

local function dismiss(actor: Holder, office: Holder)
    check(office.Delegate, `the {office} has no Delegate`)
    check(
        actor == office.Delegate or actor == office.Holder or offices.is_unknown(office),
        `only the {office} or eir Delegate can do that`
    )
    office.Delegate = nil
end

action {
    name = "delegate",
    clause = "7",
    help = "Become an office's Delegate with Agoran Consent or its holder's support, or name your own with eir support.",
    example = "I intend, with support, to make Bo the Delegate of the Promotor.",
    says = {
        "@flip Delegate of office",
        `become {DELEGATE}`,
        "become the <office: office> ['s] delegate",
        `(make|appoint) <value: person> [as] ({DELEGATE}|my delegate)`,
        "(make|appoint) <value: person> [as] the <office: office> ['s] delegate",
    },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local _, delegate = flip_meant(actor, said)
        local ways: { Way } = { { method = "support" } }
        if delegate == actor then
            table.insert(ways, { method = "consent" } :: Way)
        end
        return if delegate then ways else nil
    end,
    act = function(actor, said)
        local office, delegate = flip_meant(actor, said)
        if not delegate then
            return dismiss(actor, office)
        end
        check(is(delegate, "player") and delegate.Activity == "Active", `{delegate} is not an active player`)
        if said.method ~= "consent" then
            local other = if delegate == actor then office.Holder else delegate
            check(
                not office.Delegate,
                `{office.Delegate} is the Delegate, and is replaced only with Agoran Consent`
            )
            if not offices.is_unknown(office) then
                check(office.Holder, `{office} is vacant, so that takes Agoran Consent`)
                check(
                    delegate == actor or office.Holder == actor,
                    `only the {office} can name another as Delegate`
                )
                check(table.find(said.supporters, other), `that needs {other}'s support`)
            end
        end
        office.Delegate = delegate
    end,
}

action {
    name = "end a delegation",
    clause = "7",
    help = "As an office's holder or Delegate, leave it with no Delegate.",
    example = "I cease to be the Delegate of the Promotor.",
    says = { `(cease (to be|being)|stop being|(resign|step down) as|remove|dismiss) {DELEGATE}` },
    act = function(actor, said)
        dismiss(actor, said.office)
    end,
}

action {
    name = "take a vacation",
    clause = "7",
    help = "With 7 days' notice, rest from an office that you have held for 6 months, once a year.",
    example = "I intend, with 7 days' notice, to take a Vacation from the office of Promotor.",
    says = { `(take|go on|start|begin) [a|my] vacation [(from [being]|as) {offices.EACH}]` },
    dependent = { { method = "notice" } },
    act = function(actor, said)
        local office = said.office or offices.only_one(actor)
        check(office.Holder == actor, `{actor} is not the {office}`)
        tabled.check_notice(said, 7)
        local obstacle = vacations.obstacle(office)
        -- A copy may date the tenure only from when it was first told of it.
        check(not obstacle or offices.is_followed("adop"), obstacle or "")
        set_entry(office, "Vacations", actor, now())
        say(`{actor} is On Vacation as {office} until {date(vacations.ends(office) or now())}.`)
    end,
}

return vacations
