--!strict
contract {
    title = "Doubts",
    interface = 1,
    summary = "How an officer answers a claim of error, and how its maker withdraws it.",
    needs = { "registrar", "adop", "intents" },
}

local thread = require("lib/thread")

local ANSWERING_DAYS = 7

-- The engine keeps the claims. This holder stands for one, so that replies can be about it.
class { name = "doubt" }
switch { name = "Cited", of = "doubt", type = "text", internal = true }

local function holder_of(claim: Claim): Holder?
    return find(`Doubt {claim.number}`)
end

on {
    name = "a new claim",
    event = "after act",
    run = function(act)
        for _, claim in if act.id == "intents/claim an error" then claims() else {} do
            if not holder_of(claim) then
                mention(create("doubt", `Doubt {claim.number}`))
            end
        end
    end,
}

local function is_open_to(officer: Holder, claim: Claim): boolean
    return is(find(claim.office or ""), "office") and call("offices.may_exercise", claim.office, officer)
end

-- A word such as "Denied." answers only the claim that it replies to.
local function claim_meant(said: Said, concerns: (Claim) -> boolean, none: string): Claim
    local about, found = thread.about("doubt"), {}
    for _, claim in claims() do
        local is_named = claim.number == (said.number or claim.number) and claim.by == (said.by or claim.by)
        local is_replied_to = table.find(about, holder_of(claim) :: Holder) ~= nil
        local is_meant = is_replied_to or said.number or said.by or #about == 0 and said.noun
        if is_named and is_meant and concerns(claim) then
            table.insert(found, claim)
        end
    end
    if #found > 1 then
        hold(`it could mean claim {found[1].number} or {found[2].number}; give the number`)
    elseif #found == 0 and #about == 0 then
        hold(`{none}; it may be about a message that the daemon does not keep`)
    end
    return found[1] or fail(none)
end

local function answered(officer: Holder, said: Said): Claim
    return claim_meant(said, function(claim)
        return is_open_to(officer, claim)
    end, `no such claim of error is open against a report of {officer}'s`)
end

local function record_answer(claim: Claim, answer: string)
    local doubt = holder_of(claim) or create("doubt", `Doubt {claim.number}`)
    doubt.Cited = answer
    say(`Claim of error {claim.number} is answered by {answer}, and the report stays in doubt.`)
end

-- Agreeing with a claim changes no record.
local function refer_error(officer: Holder, claim: Claim)
    refer(
        `{officer} agrees with {claim.by}'s claim of error {claim.number}: {claim.text}\n\n`
            .. "If the game has that error too, mend it. `nomicd revise` then publishes the report again."
    )
end

words { name = "claim noun", values = { "CoE", "claim of error", "claim", "doubt" } }

local CLAIM = "[the|this|that|your|<by: person>'s] [above|quoted] <noun: claim noun> [<number: number>]"

action {
    name = "deny",
    clause = "1",
    help = "As its publisher, deny a claim of error against a report, which can then ratify.",
    example = "I deny Bo's claim of error.",
    says = { `(deny|reject) {CLAIM}`, "deny (this|it|that) [<why: text>]", `^[{CLAIM} [is]] denied` },
    act = function(officer, said)
        local claim = answered(officer, said)
        answer_claim(claim.number, "denied")
        say(`{claim.by}'s claim of error {claim.number} is denied, and is no longer a doubt.`)
    end,
}

action {
    name = "admit",
    clause = "1",
    help = "Agree with a claim of error. It stays open until the report is revised.",
    example = "I accept Bo's claim of error.",
    says = {
        `(accept|admit) {CLAIM}`,
        "uphold (this|it|that) [<why: text>]",
        `^[{CLAIM} [is]] (accepted|admitted)`,
    },
    act = function(officer, said)
        local claim = answered(officer, said)
        say(`Claim of error {claim.number} stays open until the {claim.office} publishes a revision.`)
        refer_error(officer, claim)
    end,
}

action {
    name = "revise",
    clause = "1",
    help = "Answer a claim of error with a correction. The first report stays in doubt.",
    example = "I publish the following revision: { Bo is inactive. }",
    says = {
        "(publish|issue) (a|this|the following) revision [(of|to) (the|my) report] [as follows] <text: text>",
        "publish a revision of the report (accordingly|to <how: words>)",
    },
    act = function(officer, said)
        said.noun = "claim"
        local claim = answered(officer, said)
        record_answer(claim, "a revision")
        refer_error(officer, claim)
    end,
}

action {
    name = "cite a case",
    clause = "1",
    help = "Answer a claim of error by citing a case. The report stays in doubt.",
    example = "I cite CFJ 4150 in response to Bo's claim of error.",
    says = {
        `cite <case: name> (in (response|answer|reply) to|as my (response|answer) to) {CLAIM}`,
        `(respond to|answer) {CLAIM} by citing <case: name>`,
    },
    act = function(officer, said)
        record_answer(answered(officer, said), said.case)
    end,
}

action {
    name = "withdraw",
    clause = "2",
    help = "Take back your claim of error, before it is answered.",
    example = "I withdraw my claim of error.",
    says = { "(withdraw|retract) (my|the|this|that) [above|quoted] <noun: claim noun> [<number: number>]" },
    act = function(person, said)
        local claim = claim_meant(said, function(own)
            return own.by == person
        end, `{person} has no such claim of error open`)
        local doubt = holder_of(claim)
        check(not (doubt and doubt.Cited), `claim of error {claim.number} has already been answered`)
        answer_claim(claim.number, "withdrawn")
        say(`Claim of error {claim.number} is withdrawn.`)
    end,
}

on {
    name = "claims to answer",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, claim in claims() do
            local doubt = holder_of(claim)
            if is(find(claim.office or ""), "office") and not (doubt and doubt.Cited) then
                local what = `answer {claim.by}'s claim of error {claim.number}`
                table.insert(due, call("offices.due", claim.office, what, claim.time + ANSWERING_DAYS * DAY))
            end
        end
        return due
    end,
}
