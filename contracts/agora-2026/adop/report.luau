--!strict
return {}
