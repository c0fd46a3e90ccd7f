--!strict
-- In either of Agora's games: a proposal's text before it is adopted, and after it was adopted elsewhere.

on {
    name = "a trial of its text",
    event = "previewing",
    run = function(tried)
        local proposal = tried.instrument
        if is(proposal, "proposal") then
            proposal.Status = "Adopted"
            carry_out(proposal.Text, proposal)
        end
    end,
}

-- Before Rules, which would make an instrument that can change only the rules.
on {
    name = "a proposal adopted elsewhere",
    event = "adopted elsewhere",
    order = 40,
    run = function(adopted): Holder?
        local name = call("rules.applied_name", adopted.name)
        local known = find(name)
        if known and not known.Applied then
            check(known.Status == "Adopted", `{known} is this game's own, and its Status is {known.Status}`)
        elseif not known or is(known, "proposal") and not known.Author then
            local proposal = known or create("proposal", name)
            proposal.Title, proposal.Text, proposal.AI = adopted.title, adopted.text, adopted.ai
            proposal.Status = "Adopted"
            if #meaning("II").switches > 0 then
                proposal.II = 0
            end
        end
        return nil
    end,
}

on {
    name = "whether it was adopted",
    event = "adoption asked",
    run = function(asked): boolean?
        local verdict = nil
        for _, proposal in if asked.number then { find(`Proposal {asked.number}`) } else members("proposal") do
            if
                is(proposal, "proposal")
                and (asked.number or string.lower(proposal.Title or "") == string.lower(asked.title or ""))
            then
                verdict = verdict or proposal.Status == "Adopted"
            end
        end
        return verdict
    end,
}

return {}
