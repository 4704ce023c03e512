<?xml version="1.0" encoding="UTF-8"?>
<System name="Shop">
<Constraints><Constraint text="C1: Gift =&gt; Qty / 4 &lt; 2
  &amp;&amp; City != &quot;New York&quot;"><Parameters><Parameter name="Gift"/></Parameters></Constraint></Constraints>
<Parameters>
<Parameter id="0" name="Qty" type="0"><values><value>1</value><value>2</value><value>10</value></values>
<basechoices><basechoice>1</basechoice></basechoices><invalidValues><invalidValue>-1</invalidValue></invalidValues></Parameter>
<Parameter id="1" name="Gift" type="2"><values><value>TRUE</value><value>FALSE</value></values><basechoices><basechoice/></basechoices></Parameter>
<Parameter id="5" name="City" type="1"><values><value>Paris</value><value>New York</value></values></Parameter>
</Parameters>
<OutputParameters><Parameter name="Price"/></OutputParameters>
<Relations><Relation Strength="2" Default="true"><Parameter name="Qty"/><Parameter name="Gift"/><Parameter name="City"/></Relation>
<Relation Strength="3" Default="false"><Parameter name="Qty"><value>1</value></Parameter><Parameter name="Gift"/><Parameter name="City"/></Relation></Relations>
<Testset doi="-1"><Testcase TCNo="0"><Value>1</Value><Value>2</Value><Value>true</Value><Value>*</Value></Testcase>
<Testcase TCNo="1"><Value>2</Value><Value>10</Value><Value>false</Value><Value>Rome</Value></Testcase></Testset>
<Header><Value/><Value>OLD</Value></Header><Stat-Data><Algorithm>IPOG</Algorithm></Stat-Data>
</System>
