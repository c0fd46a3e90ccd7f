--!strict
-- What amends a contract is a proposal, or the contract itself when its parties use its own method.

local instrument = {}

function instrument.check_reach(by: Holder, target: Holder)
    check(is(by, "proposal") or by == target, `{by} can amend only itself, not {target}`)
end

function instrument.amended(by: Holder, target: Holder)
    emit("contract amended", { contract = target, instrument = by })
end

return instrument
