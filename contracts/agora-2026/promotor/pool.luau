--!strict
-- Rules 2350, 2606 and 2625: what goes into the Pool, and what comes out other than by distribution.

local matters = require("lib/proposal-names")

local pool = {}

function pool.shown(proposal: Holder): string
    return if is(proposal, "submission") then `"{proposal.Title}"` else `{proposal}, "{proposal.Title}",`
end

function pool.class_for(ai: number): string
    return if ai >= this()["Democratic Index"] then "Democratic" else "Ordinary"
end

function pool.checked_index(ai: number): number
    local tenths = math.round(ai * 10)
    check(
        tenths >= 10 and tenths <= 99 and math.abs(ai * 10 - tenths) < 1e-6,
        `an adoption index is from 1.0 to 9.9 in steps of 0.1, not {ai}`
    )
    return tenths / 10
end

local function add(proposal: Holder)
    enrol(proposal, "pooled proposal")
    proposal.Status, proposal.Pooled = "Pool", now()
    mention(proposal)
    say(`{pool.shown(proposal)} is in the Pool, for the Promotor to distribute.`)
end

action {
    name = "submit",
    clause = "1",
    help = "Put a proposal in the Pool.",
    example = 'I submit the following proposal, titled "Tea" (AI 1): { Repeal Rule 102. }',
    says = { "@propose" },
    by = "player",
    act = function(author, said)
        local ai = pool.checked_index(said.ai or 1)
        local proposal = create("submission", `Submission {next_number("submission")}`)
        enrol(proposal, "proposal")
        proposal.Title, proposal.Text = said.title or "Untitled", said.text
        proposal.Author, proposal.Coauthors = author, said.coauthors
        proposal.AI, proposal.Class = ai, pool.class_for(ai)
        add(proposal)
        if installed("rules") then
            preview(proposal)
        end
        if said.class == "democratic" and proposal.Class == "Ordinary" then
            say("Its adoption index makes it ordinary. It can be made democratic with Agoran Consent.")
        end
        emit("proposal submitted", { proposal = proposal })
    end,
}

local function pooled_by(author: Holder): { Holder }
    local own = {}
    for _, proposal in members("pooled proposal") do
        if proposal.Author == author then
            table.insert(own, proposal)
        end
    end
    return own
end

local function withdraw(author: Holder, said: Said)
    local own = pooled_by(author)
    local written: any = if said.matter == "my proposal" then nil else said.proposal or said.matter
    if written == "my most recent proposal" or written == "my latest proposal" then
        written = own[#own]
    end
    for _, proposal in matters.meant(written, own, `{author} has no proposal in the Pool`) do
        local shown = pool.shown(proposal)
        check(proposal.Author == author, `{shown} is {proposal.Author}'s, so only e can withdraw it`)
        check(proposal.Status == "Pool", `{shown} is not in the Pool; its Status is {proposal.Status}`)
        proposal.Status = "Withdrawn"
        expel(proposal, "pooled proposal")
        say(`{shown} is out of the Pool.`)
    end
end

action {
    name = "withdraw",
    clause = "1",
    help = "Take your proposal out of the Pool.",
    example = 'I withdraw my proposal "Tea".',
    says = {
        "@withdraw",
        "(withdraw|retract) <proposal: proposal>",
        "remove [my proposal|the proposal] <matter: name> (from|out of) the [proposal] pool",
    },
    act = withdraw,
}

offer {
    name = "is own title",
    run = function(author: Holder, written: string): boolean
        return #matters.titled(written, pooled_by(author)) > 0
    end,
}

action {
    name = "withdraw by title",
    clause = "1",
    unlisted = true,
    says = { "(withdraw|retract) <matter: name> [from the [proposal] pool]" },
    applies = { "call", "promotor.is own title", "$actor", "$matter" },
    act = withdraw,
}

action {
    name = "recycle",
    clause = "3",
    help = "As Promotor, put a proposal that has just failed quorum back in the Pool.",
    example = "I recycle Proposal 9400.",
    says = { "recycle <proposal: each proposal> [, adding (it|them) to the [proposal] pool]" },
    act = function(actor, said)
        local proposal, days = said.proposal, this()["Recycling Days"]
        call("offices.exercise", "Promotor", actor)
        check(
            proposal.Status == "Failed Quorum",
            `{proposal} has not failed quorum; its Status is {proposal.Status}`
        )
        check(now() <= (proposal.Decided or 0) + days * DAY, `{proposal} failed quorum over {days} days ago`)
        add(proposal)
    end,
}

local PROPOSAL =
    "[[the] (decision|referendum) (on|to adopt)] (<proposal: each proposal>|[the] [proposal] <title: text>)"

action {
    name = "make democratic",
    clause = "4",
    help = "With Agoran Consent, make a proposal democratic, so that offices add no strength on it.",
    example = "I intend, with 2 Agoran Consent, to make Proposal 9400 democratic.",
    says = {
        `(make|declare) {PROPOSAL} [a] democratic [proposal]`,
        `(change|flip|switch) {PROPOSAL} [from ordinary] to democratic`,
        `(democratise|democratize) {PROPOSAL}`,
        "@flip Class of proposal",
    },
    by = "player",
    dependent = function(): { Way }?
        return { { method = "consent", n = this()["Democracy Consent"] } }
    end,
    act = function(_, said)
        local proposal = said.proposal or said.holder or matters.meant(said.title, {}, "")[1]
        local shown = pool.shown(proposal)
        check(proposal.Class == "Ordinary", `{shown} is already democratic`)
        check(
            proposal.Status == "Pool"
                or proposal.Status == "Voting" and not call("decisions.count", proposal).is_closed,
            `{shown} is neither in the Pool nor in its voting period`
        )
        proposal.Class = "Democratic"
    end,
}

return pool
