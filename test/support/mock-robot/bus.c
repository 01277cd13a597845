// A robot's end of the bus, for Python's ctypes. Its types are idlc's, and it shares nothing with skiprope's own.
#include <dds/dds.h>
#include <stdbool.h>
#include "hg.h"

typedef unitree_hg_msg_dds__LowState_ State;
typedef unitree_hg_msg_dds__LowCmd_ Command;

static const char *LOOPBACK =
    "<General><Interfaces><NetworkInterface name=\"lo\"/></Interfaces><AllowMulticast>false</AllowMulticast></General>"
    "<Discovery><ParticipantIndex>auto</ParticipantIndex><Peers><Peer address=\"127.0.0.1\"/></Peers></Discovery>";

static dds_entity_t participant, commands, states, reader, waitset, rival;

static uint32_t crc_of(const void *message, size_t size) {
  uint32_t crc = 0xFFFFFFFF;
  for (size_t word = 0; word < size / 4 - 1; word++)
    for (int bit = 31; bit >= 0; bit--) {
      bool is_odd = (crc >> 31) ^ ((((const uint32_t *)message)[word] >> bit) & 1);
      crc = (crc << 1) ^ (is_odd ? 0x04C11DB7 : 0);
    }
  return crc;
}

int open_bus(int domain) {
  if (dds_create_domain(domain, LOOPBACK) < 0) return -1;
  participant = dds_create_participant(domain, NULL, NULL);
  commands = dds_create_topic(participant, &unitree_hg_msg_dds__LowCmd__desc, "rt/lowcmd", NULL, NULL);
  states = dds_create_writer(participant, dds_create_topic(participant, &unitree_hg_msg_dds__LowState__desc, "rt/lowstate", NULL, NULL), NULL, NULL);
  dds_qos_t *qos = dds_create_qos();
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, 1000);
  dds_qset_ignorelocal(qos, DDS_IGNORELOCAL_PARTICIPANT);
  reader = dds_create_reader(participant, commands, qos, NULL);
  waitset = dds_create_waitset(participant);
  return dds_waitset_attach(waitset, dds_create_readcondition(reader, DDS_ANY_STATE), 0);
}

/** imu is w, x, y, z, gyro and acc. Each slot has q, dq and tau. */
int send_state(uint32_t tick, int machine, const double *imu, const double *slots, int count, int keys, int winding, bool is_spoilt) {
  static State state;
  state.tick = tick;
  state.mode_machine = machine;
  for (int i = 0; i < 4; i++) state.imu_state.quaternion[i] = imu[i];
  for (int i = 0; i < 3; i++) {
    state.imu_state.gyroscope[i] = imu[4 + i];
    state.imu_state.accelerometer[i] = imu[7 + i];
  }
  for (int i = 0; i < count; i++) {
    state.motor_state[i].q = slots[3 * i];
    state.motor_state[i].dq = slots[3 * i + 1];
    state.motor_state[i].tau_est = slots[3 * i + 2];
    state.motor_state[i].temperature[0] = 40;
    state.motor_state[i].temperature[1] = winding;
  }
  state.wireless_remote[2] = keys & 255;
  state.wireless_remote[3] = keys >> 8;
  state.crc = crc_of(&state, sizeof state) + is_spoilt;
  return dds_write(states, &state);
}

/** Writes q, dq, kp, kd, tau and mode of each slot. Gives mode_machine; or -1 if none came, and -2 for a bad CRC or mode_pr. */
int take_command(double seconds, double *slots) {
  static Command command;
  void *place = &command;
  dds_sample_info_t info;
  dds_waitset_wait(waitset, NULL, 0, (dds_duration_t)(seconds * 1e9));
  if (dds_take(reader, &place, &info, 1, 1) < 1 || !info.valid_data) return -1;
  for (int i = 0; i < 35; i++) {
    const unitree_hg_msg_dds__MotorCmd_ *motor = &command.motor_cmd[i];
    const double values[] = {motor->q, motor->dq, motor->kp, motor->kd, motor->tau, motor->mode};
    for (int k = 0; k < 6; k++) slots[6 * i + k] = values[k];
  }
  return command.crc == crc_of(&command, sizeof command) && command.mode_pr == 0 ? command.mode_machine : -2;
}

/** As a robot's own controller would. */
int send_rival_command(void) {
  static Command command;
  if (!rival) rival = dds_create_writer(participant, commands, NULL, NULL);
  return dds_write(rival, &command);
}

int count_commanders(void) { return dds_get_matched_publications(reader, NULL, 0); }
