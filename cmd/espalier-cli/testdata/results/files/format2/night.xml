<testsuite name="Lift" timestamp="2027-01-05T01:00:00">
  <testcase name="T8 [t8v6cb02tr6c7grkc12m1n197]"/>
</testsuite>
