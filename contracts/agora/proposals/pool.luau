--!strict
local matters = require("lib/proposal-names")

action {
    name = "submit",
    rule = "Proposals",
    clause = "1",
    help = "Put a proposal in the Pool.",
    example = 'I submit the following proposal, titled "Tea" (AI 1): { Repeal Rule 102. }',
    says = { "@propose" },
    by = "player",
    act = function(author, said)
        local ai, ii = said.ai or 1, said.ii or 1
        local tenths = math.round(ai * 10)
        check(
            tenths >= 10 and tenths <= 99 and math.abs(ai * 10 - tenths) < 1e-6,
            `an adoption index is from 1.0 to 9.9 in steps of 0.1, not {ai}`
        )
        check(ii % 1 == 0 and ii >= 0 and ii <= 3, `an interest index is 0, 1, 2 or 3, not {ii}`)
        allow(author, "submit a proposal", { times = this()["Weekly Proposals"], per = "week" })
        local name = `Proposal {next_number("proposal")}`
        -- One that was adopted elsewhere may have the number.
        while find(name, "proposal") and named(name).Applied do
            name = `Proposal {next_number("proposal")}`
        end
        local proposal = create("proposal", name)
        enrol(proposal, "pooled proposal")
        proposal.Title = said.title or "Untitled"
        proposal.Author = author
        proposal.Coauthors = said.coauthors
        proposal.Text = said.text
        proposal.AI = tenths / 10
        proposal.II = ii
        proposal.Class = if proposal.AI >= this()["Democratic Index"] then "Democratic" else "Ordinary"
        mention(proposal)
        preview(proposal)
        say(
            `{proposal}, "{proposal.Title}", is in the Pool. Voting opens on {date(start_of("week") + WEEK)}.`
        )
        if said.class == "democratic" and proposal.Class == "Ordinary" then
            say(
                "Its adoption index makes it ordinary. It can be made democratic with support once voting opens."
            )
        end
        emit("proposal submitted", { proposal = proposal })
    end,
}

action {
    name = "withdraw",
    clause = "1",
    help = "Take your proposal out of the Pool.",
    example = "I withdraw Proposal 3.",
    says = {
        "@withdraw",
        "(withdraw|retract) <proposal: proposal>",
        "remove <matter: name> (from|out of) the [proposal] pool",
    },
    act = function(author, said)
        local own = {}
        for _, proposal in members("pooled proposal") do
            if proposal.Author == author then
                table.insert(own, proposal)
            end
        end
        local written: any = if said.matter == "my proposal" then nil else said.proposal or said.matter
        for _, proposal in matters.meant(written, own, `{author} has no proposal in the Pool`) do
            check(proposal.Author == author, `only its author, {proposal.Author}, can withdraw {proposal}`)
            check(proposal.Status == "Pool", `{proposal} is not in the Pool; its Status is {proposal.Status}`)
            proposal.Status = "Withdrawn"
            expel(proposal, "pooled proposal")
            say(`{author} withdrew {proposal}, "{proposal.Title}".`)
        end
    end,
}

return {}
