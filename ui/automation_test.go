package ui

import "testing"

func TestADroppedReportIsJudgedByTheCriteria(t *testing.T) {
	u := newUser(t)
	u.drop("doc.espalier", withSuite)
	u.choose("Criteria for the end of testing…")
	u.keys("0.5", "<Return>")
	u.sees("may be a share or a percentage")
	u.fill("Any, or for example 90%", "50%")
	u.fill("Any, or for example 0", "0")
	u.press("OK")
	u.sees("The criteria are not met")

	u.offer("night.xml", `<testsuite timestamp="2027-01-04T02:00:00"><testcase name="test_T1"/>
		<testcase name="test_T2"/><testcase name="test_T3"><failure message="No edge"/></testcase></testsuite>`)
	u.press("Close")
	u.hasStatuses("T1:passed T2:passed T3:failed T4:")
	u.sees("1 of 2 criteria is not met", "Open failures: 1 (T3)")
	u.click("T3")
	u.choose("Mark as Passed")
	u.sees("The criteria are met")
}
