--!strict
-- Clauses 3 to 6: enacting, amending and repealing regulations.

local regulations = require("./regulations")
local tabled = require("lib/tabled")

switch { name = "Emergency Extended", type = "time", internal = true }
-- Set only while a regulation is being edited.
switch { name = "Editing", type = "regulation", internal = true }

local function check_emergency_message()
    local mail = message()
    check(
        mail and mail.subject:find("[Emergency]", 1, true),
        'the subject of this message must have "[Emergency]"'
    )
end

-- The Speaker stands in for a Prime Minister who has been silent for 4 days.
local function check_emergency_powers(actor: Holder)
    check_emergency_message()
    local premier = named("Prime Minister").Holder
    local heard = premier and last_posted(premier)
    if named("Speaker").Holder ~= actor or heard and now() - heard.time <= 4 * DAY then
        call("offices.exercise", "Prime Minister", actor)
    end
end

local function check_authority(actor: Holder, kind: string, promulgator: Holder)
    if kind == "Emergency" then
        check_emergency_powers(actor)
    elseif kind == "Administrative" then
        call("offices.exercise", promulgator, actor)
    else
        check(promulgator == actor, `that is for its gamemaster, {promulgator}`)
    end
end

local function consent_for(kind: string?): Way
    return {
        method = "consent",
        n = if kind == "Emergency" then 3 elseif kind == "Tournament" then 2 else 1.5,
    }
end

-- The regulations that a sentence could mean.
local function meant(actor: Holder, said: Said): { Holder }
    if said.regulation then
        return { said.regulation }
    end
    local found = {}
    for _, regulation in members("regulation") do
        local promulgator = regulation.Promulgator
        local is_meant = if said.called
            then regulation.Title:lower() == string.lower(said.called :: any)
            elseif said.office then promulgator == said.office
            else said.kind == "Emergency"
                or promulgator == actor
                or is(promulgator, "office") and promulgator.Holder == actor
        if is_meant and (said.kind or regulation.Kind) == regulation.Kind then
            table.insert(found, regulation)
        end
    end
    return found
end

local function enact_as(actor: Holder, said: Said)
    local kind = said.kind or "Administrative"
    local promulgator = if kind == "Emergency"
        then named("Prime Minister")
        elseif kind == "Tournament" then actor
        else said.office or call("offices.only_one", actor)
    check_authority(actor, kind, promulgator)
    regulations.enact(kind, promulgator, said, actor)
end

local OFFICE = "[the office of] <office: office>"
local SOME =
    `[my] [<office: office> ['s]] [<kind: regulation kind>] (regulation|regulations) [(for|of|as) {OFFICE}]`
local WHICH = `(<regulation: regulation>|{SOME} [[titled|entitled] <called: text>])`
local NEW =
    `[the following|this|these] [new] [as] {SOME} [(titled|entitled|called) <title: name>] [as follows|reading|with the [following] text] <text: text>`

action {
    name = "enact a regulation",
    clause = "3",
    help = "As an officer, enact a regulation for your office with 1.5 Agoran Consent.",
    example = "I intend, with 1.5 Agoran Consent, to enact this administrative regulation for the Collar: {Boards are 5 by 5.}",
    says = { `(enact|promulgate|adopt|create) {NEW}` },
    by = "player",
    dependent = function(_, said: Said): { Way }?
        return { consent_for(said.kind) }
    end,
    act = enact_as,
}

action {
    name = "initiate a tournament",
    clause = "5",
    help = "Start a tournament under regulations of your own, with 2 Agoran Consent. The Herald needs only the lack of 3 objections.",
    example = "I intend, with 2 Agoran Consent, to initiate a free tournament with these regulations: {The best pun wins.}",
    says = {
        "(initiate|start|begin) [the following] [sanctioned] [free|birthday] tournament [(titled|entitled|called) <title: name>] (with|under|specifying|governed by) [the following|these] [set of] [governing] regulations <text: text>",
    },
    by = "player",
    dependent = { { method = "consent", n = 2 }, { method = "objection", n = 3 } },
    act = function(actor, said)
        if said.method == "objection" and not call("offices.may_exercise", "Herald", actor) then
            hold("that method is for the Herald, or for whomever e has asked to run the Birthday Tournament")
        end
        regulations.enact("Tournament", actor, said, actor)
    end,
}

on {
    name = "editing a regulation",
    event = "amending a text",
    run = function(amending): boolean?
        return this().Editing == amending.target or nil
    end,
}

local function edit(regulation: Holder, steps: string)
    this().Editing = regulation
    local instrument = find("Regulating") or create("instrument", "Regulating")
    carry_out(`Amend {regulation} {steps}`, instrument, true)
    this().Editing = nil
end

local function ways_to_amend(actor: Holder, said: Said): { Way }?
    local regulation = meant(actor, said)[1]
    local kind = if regulation then regulation.Kind else said.kind
    local ways: { Way } = { consent_for(kind) }
    if kind == "Tournament" and named("Herald").Holder == actor then
        table.insert(ways, { method = "objection", n = 3 } :: Way)
    end
    return ways
end

action {
    name = "amend a regulation",
    clause = "3",
    help = "Amend a regulation in the way that it was enacted.",
    example = 'I intend, with 1.5 Agoran Consent, to amend my regulations by replacing "5" with "6".',
    says = {
        `(amend|replace|rewrite) {WHICH} (to read|so that (it reads|they read)|with) [in (full|whole)|in (its|their) entirety] [as follows|the following] <text: text>`,
        `amend {WHICH} (by <steps: words>|as follows <list: text>)`,
    },
    by = "player",
    dependent = ways_to_amend,
    act = function(actor, said)
        local found = meant(actor, said)
        if #found == 0 and said.text and not said.called then
            -- The whole text is here, so it does not matter that the daemon never had the old one.
            return enact_as(actor, said)
        elseif #found ~= 1 then
            hold(
                if #found == 0
                    then "the daemon has no such regulation"
                    else `it could mean {table.concat(found :: any, " or ")}`
            )
        end
        local regulation = found[1]
        check_authority(actor, regulation.Kind, regulation.Promulgator)
        if said.text then
            regulation.Text = said.text
        else
            edit(regulation, if said.list then `as follows: \{\n{said.list}\n}` else `by {said.steps}`)
        end
        regulation.Revision += 1
        regulations.record(regulation, `Amended({regulation.Revision})`, actor)
    end,
}

local function is_newly_elected(actor: Holder, office: Holder): boolean
    return office.Holder == actor and not office.Interim and now() - (office["Last Election"] or 0) <= WEEK
end

local function is_concluded(regulation: Holder): boolean
    return regulation.Kind == "Tournament" and now() >= add_months(regulation.Enacted, 3)
end

local function check_stale_emergency(actor: Holder, said: Said, found: { Holder })
    local month_ago, oldest = add_months(now(), -1), now()
    for _, regulation in found do
        oldest = math.min(oldest, regulation.Enacted)
    end
    tabled.check_notice(said, 7)
    check(
        #found == #meant(actor, { kind = "Emergency" }),
        "with notice, they are repealed all together or not at all"
    )
    check(oldest <= month_ago, "no Emergency Regulation is a month old")
    check(
        (this()["Emergency Extended"] or 0) <= month_ago,
        "the Emergency has been Extended in the past month"
    )
end

words {
    name = "totality",
    values = { "all such" },
    aliases = { all = "all such", each = "all such", every = "all such" },
}

action {
    name = "repeal a regulation",
    clause = "3",
    help = "Repeal a regulation in the way that it was enacted, or by announcement in the week after your election.",
    example = "I intend, with 1.5 Agoran Consent, to repeal all my administrative regulations.",
    says = { `(repeal|rescind) [<all: totality> [of]] {WHICH}` },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local regulation, ways = meant(actor, said)[1], ways_to_amend(actor, said) or {}
        if said.kind == "Emergency" then
            table.insert(ways, { method = "notice" } :: Way)
        elseif
            regulation
            and (regulation.Kind == "Tournament" or is_newly_elected(actor, regulation.Promulgator))
        then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local found = meant(actor, said)
        check(#found > 0, "there is no such regulation")
        if #found > 1 and not said.all then
            hold(`it could mean {table.concat(found :: any, " or ")}; give the number, or write "all"`)
        elseif said.method == "notice" then
            check_stale_emergency(actor, said, found)
        end
        for _, regulation in found do
            if regulation.Kind == "Tournament" and not said.method then
                if not is_concluded(regulation) then
                    hold("the daemon cannot tell whether its tournament has concluded")
                end
            elseif said.method ~= "notice" then
                check(
                    said.method or is_newly_elected(actor, regulation.Promulgator),
                    `{regulation} is repealed only with Agoran Consent`
                )
                check_authority(actor, regulation.Kind, regulation.Promulgator)
            end
            regulations.repeal(regulation)
        end
    end,
}

action {
    name = "extend the emergency",
    clause = "4",
    help = "As the Prime Minister, keep the Emergency Regulations for another month, with 4 Agoran Consent.",
    example = "I intend, with 4 Agoran Consent, to Extend the Emergency.",
    says = { "extend the emergency" },
    dependent = { { method = "consent", n = 4 } },
    act = function(actor)
        check_emergency_powers(actor)
        this()["Emergency Extended"] = now()
        say("The Emergency is Extended.")
    end,
}

on {
    name = "an emergency intent",
    event = "intended",
    run = function(intended)
        local said = intended.said
        if intended.contract ~= this() then
            return
        end
        local is_emergency = said.kind == "Emergency"
            or said.regulation and said.regulation.Kind == "Emergency"
        if intended.verb == "extend the emergency" or is_emergency and not said.all then
            check_emergency_message()
        end
    end,
}

instruction {
    name = "record a regulation",
    clause = "6",
    help = "Enter a regulation that is already in force.",
    example = 'Record the Collar\'s administrative regulation titled "Boards": {Boards are 5 by 5.}',
    says = { `record {NEW}` },
    act = function(instrument, said)
        check(instrument.Applied, "only the officer records a regulation")
        local kind = said.kind or "Administrative"
        local office = if kind == "Emergency" then named("Prime Minister") else said.office
        regulations.enact(
            kind,
            office or hold("it does not say which office's regulation it is"),
            said,
            instrument
        )
    end,
}

return {}
