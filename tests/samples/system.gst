<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="sys" name="Sample system" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <sharedRules><rule id="fnp" name="Feel No Pain"/></sharedRules>
</gameSystem>
