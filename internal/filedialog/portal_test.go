//go:build !windows && !darwin

package filedialog

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// startBus gives the test a bus of its own, which knows none of this computer's services.
func startBus(t *testing.T) {
	if _, err := exec.LookPath("dbus-daemon"); err != nil {
		t.Skip("dbus-daemon is not installed")
	}
	dir, err := os.MkdirTemp("", "bus") // the name of the test would make the socket's path too long
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	config := `<busconfig><listen>unix:dir=` + dir + `</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`
	if err := os.WriteFile(filepath.Join(dir, "bus.conf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--print-address", "--config-file="+dir+"/bus.conf")
	out, _ := daemon.StdoutPipe()
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() }) // the end of the test has killed it
	address, _ := bufio.NewReader(out).ReadString('\n')
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

// fakePortal answers at once, even before its call has returned.
type fakePortal struct {
	bus    *dbus.Conn
	asked  chan map[string]dbus.Variant
	status uint32
	uris   []string
}

func (p fakePortal) OpenFile(_, _ string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle = portalPath + "/request/ours"
	p.asked <- options
	answer := func(to dbus.ObjectPath, status uint32, uris []string) {
		results := map[string]dbus.Variant{"uris": dbus.MakeVariant(uris)}
		_ = p.bus.Emit(to, requestInterface+".Response", status, results)
	}
	answer(portalPath+"/request/other", 0, []string{"file:///for/another/dialog"})
	if p.uris != nil {
		answer(handle, p.status, p.uris)
	}
	return handle, nil
}

// startPortal starts a portal that opens files, but cannot save. Without uris it never answers.
func startPortal(t *testing.T, status uint32, uris ...string) fakePortal {
	startBus(t)
	if System() != nil {
		t.Fatal("a portal was found before it started")
	}
	bus, err := connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	portal := fakePortal{bus, make(chan map[string]dbus.Variant, 1), status, uris}
	_, err = bus.RequestName(portalName, 0)
	if err := errors.Join(err, bus.Export(portal, portalPath, chooserInterface)); err != nil {
		t.Fatal(err)
	}
	return portal
}

func TestThePortalReturnsTheChosenPaths(t *testing.T) {
	portal := startPortal(t, 0, "file:///work/C++%20tests.csv", "file:///work/Gr%C3%B6%C3%9Fe%20100%25.csv")
	request := Request{Several: true, Types: []Type{{"Tables", []string{".csv"}}}}
	paths, err := System()(t.Context(), request)
	if want := []string{"/work/C++ tests.csv", "/work/Größe 100%.csv"}; err != nil || !slices.Equal(paths, want) {
		t.Errorf("got %q and %v, want %q", paths, err, want)
	}
	options := <-portal.asked
	filters := optionsOf(request)["filters"] // as they are sent
	if options["multiple"].Value() != true || filters.Signature().String() != "a(sa(us))" ||
		!strings.Contains(options["filters"].String(), "*.[cC][sS][vV]") {
		t.Errorf("the portal was asked %v", options)
	}
}

func TestADialogThatEndsInAnotherWayIsCancelled(t *testing.T) {
	startPortal(t, 2, "file:///not/chosen")
	if paths, err := System()(t.Context(), Request{}); paths != nil || err != nil {
		t.Errorf("got %q and %v", paths, err)
	}
}

func TestAPortalWithoutTheDialogIsUnsupported(t *testing.T) {
	startPortal(t, 0)
	if _, err := System()(t.Context(), Request{SaveAs: "a.csv"}); !errors.Is(err, ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func TestTheWaitEndsWithItsContext(t *testing.T) {
	portal := startPortal(t, 0)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-portal.asked
		cancel()
	}()
	if paths, err := System()(ctx, Request{}); paths != nil || err == nil {
		t.Errorf("got %q and %v", paths, err)
	}
}
