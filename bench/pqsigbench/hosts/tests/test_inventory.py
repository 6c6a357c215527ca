import subprocess
import sys

import pytest

from pqsigbench import paths
from pqsigbench.errors import UserError
from pqsigbench.hosts.ansible_source import ansible_environment
from pqsigbench.hosts.inventory import Host, choose, read_inventory, require_usable
from pqsigbench.hosts.inventory_reader.connection import _overrides
from pqsigbench_testing.hosts import load_inventory

SSH = ["ssh", *_overrides("ssh")]
BATCH = ["-o", "BatchMode=yes", "-o", "ConnectTimeout=10", "-T"]
YAML = """\
all:
  children:
    boards:
      vars:
        ansible_user: bench
      hosts:
        pi:
          ansible_host: pi.invalid
          ansible_port: 2222
          ansible_ssh_common_args: -o ProxyJump=gateway.invalid
          pqsigbench_description: "Zoë's 100% {{ 6 * 7 }} & $HOME #1"
          pqsigbench_cores: [3, 0-1]
          pqsigbench_compiler: clang-14
          pqsigbench_command_prefix: [srun, -c, 4, "a b; c"]
          pqsigbench_cross_compile: yes
"""
INI = """\
[boards]
pi:2222 ansible_host=pi.invalid pqsigbench_description="Zoë's 100% {{ 6 * 7 }} & $HOME #1"

[boards:vars]
ansible_user=bench
ansible_ssh_common_args='-o ProxyJump=gateway.invalid'
pqsigbench_cores=3,0-1
pqsigbench_compiler=clang-14
pqsigbench_command_prefix=['srun', '-c', 4, 'a b; c']
pqsigbench_cross_compile=Yes
"""
PI = Host(
    name="pi",
    description="Zoë's 100% {{ 6 * 7 }} & $HOME #1",
    ssh_command=[
        *[*SSH, "-o", "Port=2222", "-o", "User=bench", "-o", "ProxyJump=gateway.invalid"],
        *[*BATCH, "pi.invalid"],
    ],
    cores=[3, 0, 1],
    compiler=("clang-14", "clang++-14"),
    command_prefix=["srun", "-c", "4", "a b; c"],
    cross_compile=True,
)


@pytest.fixture
def load(tmp_path):
    def load(content, name="hosts.yml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_inventory(path)

    return load


def one_host(*variables):
    return "all:\n  hosts:\n    pi:\n" + "".join(f"      {each}\n" for each in variables)


def test_the_shipped_inventory_contacts_only_this_machine():
    (host,) = load_inventory(paths.ANSIBLE / "inventory.yml")
    assert (host.name, host.local, host.ssh_command) == ("localhost", True, [])
    assert Host.model_validate_json(host.model_dump_json()) == host


@pytest.mark.parametrize(("text", "name"), [(YAML, "a.yml"), (INI, "a.ini"), (YAML, "hosts"), (INI, "hosts")])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_yaml_and_ini_give_the_same_host_as_windows_saves_them(load, text, name, encoding):
    assert load(("\n" + text).replace("\n", "\r\n").encode(encoding), name) == [PI]


def test_tabs_are_read_in_the_inventory_and_in_its_variable_files(load, tmp_path):
    (tmp_path / "host_vars").mkdir()
    (tmp_path / "host_vars/pi.yml").write_text("\t# ours\npqsigbench_cores:\t\n-\t3\n-\t0-1\n\t\n")
    assert load(YAML.replace(": ", ":\t").replace("\n", "\t# note\n\t\n")) == [PI]


@pytest.mark.parametrize("place", ["hosts.yml", "group_vars/all.yml", "host_vars/pi/more"])
@pytest.mark.parametrize("given", ["hosts.yml", "."])
def test_multiplying_aliases_are_refused_before_ansible_expands_them(tmp_path, place, given):
    levels = [f"l{n}:\t&l{n} [{', '.join([f'*l{n - 1}'] * 10)}]" for n in range(1, 7)]
    variables = ["l0: &l0 1", *levels]
    (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / place).write_text("\n".join(variables))
    (tmp_path / "hosts.yml").write_text(one_host(*variables * (place == "hosts.yml")))
    with pytest.raises(UserError, match=rf"{place}:\d: aliases repeat more than the limit"):
        load_inventory(tmp_path / given)


def test_variable_files_override_in_ansibles_order_in_any_folder_and_locale(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    folder = tmp_path / "études, 100%"
    files = {
        "hosts.ini": "[boards]\nnode[1:2]\n[all:vars]\nansible_user=nobody\n",
        "group_vars/boards.yml": "\ufeffansible_user: group\r\n"
        "ansible_ssh_private_key_file: '{{ inventory_dir }}/key'\r\n",
        "host_vars/node2/main.yml": "ansible_user: own\npqsigbench_description: Büro\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    first, second = load_inventory(folder / "hosts.ini")
    assert first.ssh_command == [
        *SSH,
        "-o",
        f'IdentityFile="{folder}%/key"',
        "-o",
        "User=group",
        *BATCH,
        "node1",
    ]
    assert "User=own" in second.ssh_command
    assert second.description == "Büro"


def test_ssh_configuration_and_ansible_settings_are_honoured_and_host_keys_checked(tmp_path, monkeypatch):
    (tmp_path / "ssh").write_text("Host pi\n  HostName 127.0.0.9\n  Port 2200\n")
    (tmp_path / "a.cfg").write_text("[defaults]\nremote_user = configured\nhost_key_checking = false\n")
    monkeypatch.setenv("ANSIBLE_CONFIG", str(tmp_path / "a.cfg"))
    (tmp_path / "a.yml").write_text(one_host(f"ansible_ssh_common_args: -F {tmp_path}/ssh"))
    program, *arguments = load_inventory(tmp_path / "a.yml")[0].ssh_command
    settings = set(subprocess.check_output([program, "-G", "-T", *arguments], text=True).splitlines())
    assert {"hostname 127.0.0.9", "port 2200", "user configured"} <= settings
    assert {"stricthostkeychecking ask", "batchmode yes"} <= settings


def test_a_vaulted_sudo_password_stays_out_of_the_host_record(tmp_path, monkeypatch):
    (tmp_path / "vault-password").write_text("open")
    monkeypatch.setenv("ANSIBLE_VAULT_PASSWORD_FILE", str(tmp_path / "vault-password"))
    (tmp_path / "host_vars").mkdir()
    (tmp_path / "host_vars/pi.yml").write_text("ansible_become_password: sesame\n")
    encrypt = [sys.executable, "-m", "ansible", "vault", "encrypt", tmp_path / "host_vars/pi.yml"]
    subprocess.run(
        encrypt, stdin=subprocess.DEVNULL, capture_output=True, env=ansible_environment(), check=True
    )
    (tmp_path / "a.yml").write_text(one_host())
    assert "sesame" not in load_inventory(tmp_path / "a.yml")[0].model_dump_json()


def test_a_kind_of_slurm_node_is_a_local_host(load):
    (host,) = load(one_host("pqsigbench_slurm: {constraint: 'avx2&[a|b]', account: '007', cpus: 4, qos: }"))
    assert host.slurm == {"constraint": "avx2&[a|b]", "account": "007", "cpus": "4"}
    assert (host.local, host.ssh_command) == (True, [])
    assert load(one_host("pqsigbench_slurm: {}"))[0].slurm == {}


def test_ordinary_ansible_habits_are_no_mistakes(load):
    hosts = load(
        "x86:\n  hosts:\n    localhost:\n"
        "    büro_1%&#$: &base {ansible_host: '{{ host }}', host: '::1', ansible_become_user: a, role: b}\n"
        "    copy: {<<: *base, host: other.invalid}\n"
        "again:\n  hosts:\n    localhost:\n"
    )
    assert [(host.name, host.ssh_command[-1:]) for host in hosts] == [
        ("localhost", []),
        ("büro_1%&#$", ["::1"]),
        ("copy", ["other.invalid"]),
    ]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.yml", "all:\n  hosts:\n    pi:\n   xeon:\n", 4, "YAML"),
        ("a.yml", "all:\n\thosts:\n", 2, "Tabs"),
        ("a.yml", "all:\n  hosts:\n", 1, "is empty"),
        ("a.yml", "hosts:\n  pi:\n", 1, "belongs inside a group"),
        ("a.yml", "all:\n  host:\n    pi:\n", 2, "Did you mean 'hosts'"),
        ("a.yml", "all:\n  hosts:\n    - pi\n", 2, "without dashes"),
        ("a.yml", "all:\n  hosts:\n    pi:\n    ansible_user: me\n", 4, "indentation"),
        ("a.yml", "all:\n  hosts:\n    pi:\n    pi:\n", 4, "duplicate"),
        ("a.yml", "all:\n  hosts:\n    pi:\n    PI:\n", 4, "duplicate of"),
        (
            "a.yml",
            "a:\n  hosts:\n    pi: {ansible_port: 1}\nb:\n  hosts:\n    pi: {ansible_port: 2}\n",
            6,
            "dupl",
        ),
        ("a.yml", "all:\n  hosts:\n    pi:\n    ../up:\n", 4, "cannot name a folder"),
        ("a.yml", "all:\n  hosts:\n    .hidden:\n", 3, "cannot name a folder"),
        ("a.yml", f"all:\n  hosts:\n    {'n' * 65}:\n", 3, "longer than 64"),
        ("a.yml", "all:\n  hosts:\n    my pi:\n", 3, "ansible_host"),
        ("a.yml", "all:\n  hosts:\n    n[1:99999999]:\n", 3, "limit of 256"),
        ("a.yml", one_host("pqsigbench_core: [1]"), 4, "Did you mean 'pqsigbench_cores'"),
        ("a.yml", one_host("ansible_hots: a"), 4, "Did you mean 'ansible_host'"),
        ("a.yml", one_host("pqsigbnech_tune: true"), 4, "Did you mean 'pqsigbench_tune'"),
        ("a.yml", one_host("pqsigbench_tune: maybe"), 4, "neither true nor false"),
        ("a.yml", one_host("pqsigbench_cores: 4"), 4, "a count or a CPU"),
        ("a.yml", one_host("pqsigbench_cores: [7-4]"), 4, "names no CPU"),
        ("a.yml", one_host("pqsigbench_compiler: icx"), 4, "C and C++ commands"),
        ("a.yml", one_host("pqsigbench_command_prefix: srun --exclusive"), 4, "list of arguments"),
        ("a.yml", one_host("pqsigbench_description: 1.10"), 4, "in quotes"),
        ("a.yml", one_host(f"pqsigbench_description: {'x' * 501}"), 4, "limit of 500"),
        ("a.yml", one_host('pqsigbench_workdir: "a\\0"'), 4, "null character"),
        ("a.yml", one_host("ansible_host: -oLocalCommand=true"), 4, "ssh would interpret"),
        ("a.yml", one_host("ansible_user: $(id)"), 4, "ssh would interpret"),
        ("a.yml", one_host("ansible_user: '{{ nobody }}'"), 4, "undefined"),
        ("a.yml", one_host("ansible_port: 70000"), 4, "no port number"),
        ("a.yml", one_host("ansible_password: a"), 4, "key file"),
        ("a.yml", one_host("ansible_connection: winrm"), 4, "not supported"),
        ("a.yml", one_host('ansible_ssh_common_args: -o "a'), 4, "closing quotation"),
        ("a.yml", one_host("ansible_ssh_common_args: [-v]"), 4, "one text"),
        ("a.yml", one_host("pqsigbench_command_prefix: [srun, -t, 10:00]"), 4, "would change 10:00"),
        ("a.yml", one_host("pqsigbench_slurm:"), 4, "write {}"),
        ("a.yml", one_host("pqsigbench_slurm: short"), 4, "must be a mapping"),
        ("a.yml", one_host("pqsigbench_slurm: {partion: a}"), 4, "Did you mean 'partition'"),
        ("a.yml", one_host("pqsigbench_slurm: {qos: 'a; b'}"), 4, "not safe"),
        ("a.yml", one_host("pqsigbench_slurm: {nodelist: --wrap}"), 4, "not safe"),
        ("a.yml", one_host("pqsigbench_slurm: {mem_mb: 4G}"), 4, "no whole number"),
        ("a.yml", one_host("pqsigbench_slurm: {account: 010}"), 4, "would change 010"),
        ("a.yml", one_host("pqsigbench_slurm: {}", "ansible_host: a"), 4, "with ansible_host"),
        ("a.yml", one_host("pqsigbench_slurm: {}", "ansible_connection: ssh"), 4, "with ansible_connection"),
        ("a.yml", one_host("pqsigbench_slurm: {}", "pqsigbench_cross_compile: on"), 4, "with pqsigbench_cr"),
        ("a.ini", "pi\n[all:vars]\npqsigbench_workdir=/scratch # big\n", 3, "comment"),
        ("a.yml", one_host("pqsigbench_slurm: {mem_mb: 1.500}"), 4, "thousands or a fraction"),
        ("a.yml", one_host("ansible_timeout: 1.500"), 4, "thousands or a fraction"),
        ("a.ini", "pi\nxeon ansible_port=2.200\n", 2, "thousands or a fraction"),
        ("a.yml", "all:\t# ours\n  hosts:\n    pi:\n    pi:\n", 4, "duplicate"),
        ("a.yml", one_host("pqsigbench_cores: [&a [1], *a]"), 4, "within another"),
        ("a.yml", one_host("loop: &a [*a]"), 4, "holds itself"),
        ("a.ini", "# none\n[boards]\n", 1, "is empty"),
        ("a.ini", "pi\nxeon user\n", 2, "key=value"),
        ("a.ini", "[a]\npi\n[a:var]\n", 3, "unknown type"),
        ("a.ini", "[a]\npi\n[b:vars]\nx=1\n", 3, "undefined group"),
        ("a.ini", "[a]\npi:1\n[b]\npi:2\n", 4, "duplicate of"),
        ("a.ini", "pi ansible_host=a\npi ansible_host=b\n", 2, "another ansible_host"),
        ("a.yml", one_host("ansible_host:\xa0a", "ansible_user: b"), 4, "no-break"),
        ("a.yml", one_host("ansible_host\xa0: a"), 4, "no-break"),
        ("a.yml", "all:\n  vars:\n    ansible_user:\xa0a\n  hosts: {pi: }\n", 3, "no-break"),
        ("a.yml", "all:\n  vars:\n    ansible_user:a\n  hosts: {pi: }\n", 2, "'name: value'"),
        ("a.yml", "all:\n  hosts: {pi: }\nboards: pi\n", 3, "Skipping 'boards'"),
        ("a.ini", "pi\na/b\n", 2, "cannot name a folder"),
        ("a.ini", "pi\n[all:vars]\nansible_prot=22\n", 3, "Did you mean 'ansible_port'"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_is_named_with_file_line_and_cause(load, tmp_path, name, text, line, cause):
    with pytest.raises(UserError) as refusal:
        load(text, name)
    assert str(refusal.value).startswith(f"{tmp_path / name}:{line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("text", ["a: 1\npqsigbench_tuen: true\n", "a: 1\nb: c: d\n", b"a: 1\nb: \xe9\n"])
def test_a_mistake_in_a_variable_file_names_that_file(load, tmp_path, text):
    (tmp_path / "group_vars").mkdir()
    (tmp_path / "group_vars/all.yml").write_bytes(text.encode() if isinstance(text, str) else text)
    with pytest.raises(UserError, match=r"^\S*group_vars/all\.yml:2: "):
        load(one_host())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yml", "", "empty"),
        ("a.yml", "- pi\n", "should be a dictionary"),
        ("a.yml", "all:\n  hosts:\n    1.10:\n", "quotation marks"),
        ("a.ini", "a[1:200]\nb[1:200]\n", "limit of 256"),
    ],
)
def test_a_mistake_of_no_known_line_is_named_with_its_file(load, name, text, cause):
    with pytest.raises(UserError, match=f"{name}: .*{cause}"):
        load(text, name)


def test_variables_of_ansible_and_of_the_user_are_no_misspellings(load):
    theirs = [
        "shell_executable",
        "shell_type",
        "su_user",
        "paramiko_port",
        "python3_interpreter",
        "become_exe",
    ]
    variables = [*(f"ansible_{name}: a" for name in theirs), "description: a", "cores: 8", "user: '{{ no }}'"]
    assert load(one_host(*variables)) == [Host(name="pi", ssh_command=[*SSH, *BATCH, "pi"], may_become=True)]


def test_other_ssh_plugins_domain_users_and_plurals_are_read(load):
    variables = ("ansible_connection: paramiko", "ansible_user: LAB\\ada", "ansible_users: [ada, bob]")
    (host,) = load(one_host(*variables))
    settings = subprocess.check_output([host.ssh_command[0], "-G", *host.ssh_command[1:]], text=True)
    assert "user LAB\\ada" in settings.splitlines()


def test_a_host_that_cannot_be_measured_is_refused_only_if_it_is_chosen(tmp_path):
    (tmp_path / "lab.ini").write_text("pi\ndesk ansible_connection=winrm\nswitch ansible_password=a\n")
    listed = read_inventory(tmp_path / "lab.ini")
    assert [host.name for host in require_usable(choose(listed, ["PI"]))] == ["pi"]
    with pytest.raises(UserError, match=r"lab.ini:2: .*winrm.*--hosts"):
        require_usable(choose(listed, []))


def test_an_ssh_before_8_7_gets_no_option_that_it_would_refuse(tmp_path):
    (tmp_path / "ssh").write_text('#!/bin/sh\ncase "$*" in *SessionType*) exit 255;; esac\n')
    (tmp_path / "ssh").chmod(0o755)
    assert "-oSessionType=default" in SSH
    assert "-oSessionType=default" not in _overrides(str(tmp_path / "ssh"))


def test_a_linked_folder_of_variables_is_transcoded_too(load, tmp_path):
    for folder in ("group_vars", "shared"):
        (tmp_path / folder).mkdir()
    (tmp_path / "shared/a.yml").write_text("pqsigbench_tune: true", "utf-16")
    (tmp_path / "group_vars/all").symlink_to("../shared")
    (tmp_path / "group_vars/unused.yml").write_text("a: 1\na: 2\n")
    assert load(one_host())[0].tune


def test_a_host_may_repeat_a_setting_in_another_spelling(load):
    text = "[a]\npi pqsigbench_cores=[1,2]\n[b]\npi pqsigbench_cores='[1, 2]'\n"
    assert load(text, "a.ini")[0].cores == [1, 2]


def test_hosts_keep_the_order_of_the_file(load):
    hosts = load("all:\n  children:\n    b:\n      hosts:\n        z[9:10]:\n  hosts:\n    a:\n", "hosts.txt")
    assert [host.name for host in hosts] == ["z9", "z10", "a"]


def test_a_folder_a_script_and_toml_are_inventories_too(tmp_path):
    (tmp_path / "a.toml").write_text("[boards.hosts.pi]\npqsigbench_tune = true\n")
    (tmp_path / "b").write_text("""#!/bin/sh\necho '{"x": {"hosts": ["xeon"]}, "_meta": {"hostvars": {}}}'""")
    (tmp_path / "b").chmod(0o755)
    assert [(host.name, host.tune) for host in load_inventory(tmp_path)] == [("pi", True), ("xeon", False)]
    assert [load_inventory(tmp_path / name)[0].name for name in ("a.toml", "b")] == ["pi", "xeon"]


def test_a_vaulted_value_is_read_and_nothing_is_written(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "secret").write_text("open")
    (tmp_path / "ansible.cfg").write_text(
        "[defaults]\nvault_password_file = secret\nlog_path = ansible.log\n"
    )
    encrypt = [sys.executable, "-m", "ansible", "vault", "encrypt_string", "--name", "ansible_user", "hidden"]
    value = subprocess.run(
        encrypt, input="", capture_output=True, text=True, env=ansible_environment()
    ).stdout
    assert "User=hidden" in load(one_host(*value.splitlines()).encode("utf-16"))[0].ssh_command
    assert {file.name for file in tmp_path.iterdir()} == {"secret", "ansible.cfg", "hosts.yml"}


def test_a_missing_inventory_is_a_user_error(tmp_path):
    with pytest.raises(UserError, match=r"absent\.yml: cannot be read"):
        load_inventory(tmp_path / "absent.yml")
